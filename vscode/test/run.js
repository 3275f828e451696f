// Installs the packed extension in code-server, a build of VS Code, and opens that in a headless Chromium.
// node test/run.js VSIX PYTHON [SCREENSHOT], with `code-server` and `chromium` on PATH.
const { execFileSync, spawn } = require("node:child_process");
const fs = require("node:fs");
const { tmpdir } = require("node:os");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { chromium } = require("playwright-core");

const [vsix, python, screenshot] = process.argv.slice(2).map((name) => path.resolve(name));
const scratch = fs.mkdtempSync(path.join(tmpdir(), "ramekin-"));
const within = (name) => path.join(scratch, name);
const folders = ["config", "user-data-dir", "extensions-dir"].map((name) => `--${name}=${within(name)}`);

async function until(what, condition) {
  for (let tries = 0; tries < 600; tries++) {
    const found = await condition();
    if (found) return found;
    await sleep(250);
  }
  throw new Error(`waited in vain for ${what}`);
}

async function main() {
  const vsce = path.join(__dirname, "../node_modules/.bin/vsce");
  const flags = ["--allow-missing-repository", "--skip-license", "--no-dependencies"];
  execFileSync(vsce, ["package", ...flags, "-o", within("driver.vsix")], { cwd: path.join(__dirname, "driver") });
  for (const one of [vsix, within("driver.vsix")]) execFileSync("code-server", [...folders, "--install-extension", one]);
  fs.mkdirSync(within("project"));
  fs.copyFileSync(path.join(__dirname, "../../tests/daily/edited_program.txt"), within("project/net.py"));

  const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}", TEST_PYTHON: python, TEST_OUTCOME: within("outcome") };
  const editor = spawn("code-server", [...folders, ...quiet, "--auth=none", "--bind-addr=127.0.0.1:0"], {
    env,
    detached: true,
  });
  let log = "";
  editor.stdout.on("data", (text) => (log += text));
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  try {
    const [address] = await until("the editor", () => log.match(/http:\/\/127\.0\.0\.1:\d+/));
    const page = await browser.newPage({ viewport: { width: 1200, height: 700 } });
    await page.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
    await page.goto(`${address}/?folder=${within("project")}`);
    // At first the driver selects a Python that lacks Ramekin.
    await page.getByText(/no-python -m pip install/).first().waitFor({ timeout: 60_000 });
    fs.writeFileSync(within("project/go"), "");
    const outcome = await until("the driver", () => fs.existsSync(env.TEST_OUTCOME) && fs.readFileSync(env.TEST_OUTCOME, "utf8"));
    if (outcome !== "passed") throw new Error(outcome);
    await page.locator(".notebookOverlay .view-line", { hasText: /float64.\(2,.2\)/ }).first().waitFor();
    if (screenshot) await page.screenshot({ path: screenshot });
    console.log("The extension works in", execFileSync("code-server", [...folders, "--version"], { encoding: "utf8" }));
  } finally {
    await browser.close();
    // The command may be a script around the editor, so its whole group is ended.
    process.kill(-editor.pid);
    await new Promise((resolve) => editor.on("close", resolve));
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

main().catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
