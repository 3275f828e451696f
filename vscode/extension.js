// Starts `ramekin lsp`, and starts it again when the user picks another Python.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { environments, findServer, selectedPython } = require("./servers");

const DOCUMENTS = [
  { language: "python", scheme: "file" },
  { language: "python", scheme: "untitled" },
  { language: "python", notebook: "jupyter-notebook" },
];

let client;
let outputChannel;
let restarting = Promise.resolve();

async function activate(context) {
  outputChannel = vscode.window.createOutputChannel("Ramekin", { log: true });
  context.subscriptions.push(
    outputChannel,
    vscode.commands.registerCommand("ramekin.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("ramekin") && restart()),
  );
  const known = await environments();
  if (known) context.subscriptions.push(known.onDidChangeActiveEnvironmentPath(restart));
  await restart();
}

/** One after another, so that no two servers run. */
function restart() {
  restarting = restarting.then(start).catch((error) => outputChannel.error(error));
  return restarting;
}

async function start() {
  await deactivate();
  const python = await selectedPython();
  const server = await findServer(python);
  if (!server) {
    tellHowToInstall(python);
    return;
  }
  outputChannel.info(`Starting ${[server.command, ...server.args].join(" ")}`);
  client = new LanguageClient("ramekin", "Ramekin", server, { documentSelector: DOCUMENTS, outputChannel });
  await client.start();
}

async function tellHowToInstall(python = "python") {
  const configured = vscode.workspace.getConfiguration("ramekin").get("path");
  const where = configured
    ? `at ${configured}, which the setting ramekin.path names`
    : `in the environment of ${python}, nor on PATH`;
  const message =
    `Ramekin's server is not ${where}. With Python 3.11 or later, install it from Ramekin's folder: ` +
    `${python} -m pip install ".[lsp]"`;
  if (await vscode.window.showWarningMessage(message, "Try Again")) await restart();
}

async function deactivate() {
  const stopping = client;
  client = undefined;
  await stopping?.dispose();
}

module.exports = { activate, deactivate };
