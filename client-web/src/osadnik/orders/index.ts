// Orders: work that the player asks for once. The server plans it, and picks each of its moves.

import "./style.css";

export { GoldButton } from "./gold-button";
export { type Orders, ordersOf } from "./orders";
export { OrderSheet } from "./sheet";
export { OrderStatus } from "./status";
