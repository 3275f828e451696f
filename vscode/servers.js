// Where `ramekin lsp` may be, and whether it is there.
const { execFile } = require("node:child_process");
const { homedir } = require("node:os");
const { promisify } = require("node:util");
const vscode = require("vscode");

/** The environments of the Python extension, if that is installed. */
async function environments() {
  const python = vscode.extensions.getExtension("ms-python.python");
  return (await python?.activate())?.environments;
}

async function selectedPython() {
  const known = await environments();
  const selected = known?.getActiveEnvironmentPath(vscode.workspace.workspaceFolders?.[0]?.uri);
  return selected && (await known.resolveEnvironment(selected))?.executable.uri?.fsPath;
}

/** The first candidate that works, or nothing. */
async function findServer(python) {
  const configured = vscode.workspace.getConfiguration("ramekin").get("path");
  // With -P, a module of the workspace cannot take the place of one that the server imports.
  const inEnvironment = python ? [[python, "-P", "-m", "ramekin"]] : [];
  for (const [command, ...words] of configured ? [[configured]] : [...inEnvironment, ["ramekin"]]) {
    const server = { command, args: [...words, "lsp"], options: { cwd: homedir() } };
    if (await starts(server)) return server;
  }
}

/** A server whose input is closed ends at once, with status 0 if it has all that it needs. */
async function starts({ command, args, options }) {
  const running = promisify(execFile)(command, args, { ...options, timeout: 60_000 });
  running.child.stdin?.end();
  return running.then(
    () => true,
    () => false,
  );
}

module.exports = { environments, findServer, selectedPython };
