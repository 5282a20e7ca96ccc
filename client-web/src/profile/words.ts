import { translator } from "../i18n";
import type en from "./en.json";

export const t = translator<typeof en>("profile");
