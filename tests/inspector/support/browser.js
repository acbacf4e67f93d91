import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

export const launch = () =>
  chromium.launch({ executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim() });
