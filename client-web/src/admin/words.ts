import { words } from "../i18n";
import type en from "./en.json";

export const t = words<typeof en>("admin");
