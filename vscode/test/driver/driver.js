// Runs inside the editor. It has the Python extension's name, so that it can select an environment.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const vscode = require("vscode");

const cell = (cell_type, source) => ({ cell_type, source, metadata: {}, outputs: [], execution_count: null });
const NOTEBOOK = {
  cells: [
    cell("code", "import numpy as np\nx = np.ones((2, 3))"),
    cell("markdown", "Some prose"),
    cell("code", "%matplotlib inline\ny = x.T @ x\nx @ x"),
  ],
  metadata: { language_info: { name: "python" } },
  nbformat: 4,
  nbformat_minor: 2,
};
const selection = new vscode.EventEmitter();
let python = "no-python";

const ask = (provider, ...given) => vscode.commands.executeCommand(`vscode.execute${provider}Provider`, ...given);
const line = (number) => new vscode.Range(number, 0, number, 0);
const findings = (uri) => vscode.languages.getDiagnostics(uri).map((one) => `${one.range.start.line} ${one.code}`);

async function hints(uri) {
  const found = await ask("InlayHint", uri, new vscode.Range(0, 0, 99, 0));
  return found.map((hint) => `${hint.position.line}${hint.label}`).join("\n");
}

async function hover(uri, ...at) {
  const found = await ask("Hover", uri, new vscode.Position(...at));
  const text = found.flatMap((one) => one.contents.map((part) => part.value)).join();
  return text.replaceAll("&nbsp;", " ").replaceAll("\\", "");
}

async function edit(change) {
  const edits = new vscode.WorkspaceEdit();
  change(edits);
  assert(await vscode.workspace.applyEdit(edits));
}

async function act(uri, number, title) {
  const actions = await ask("CodeAction", uri, new vscode.Range(number, 0, number, 99));
  assert(await vscode.workspace.applyEdit(actions.find((action) => action.title.startsWith(title)).edit));
}

async function eventually(check) {
  for (let tries = 0; ; tries++) {
    try {
      return await check();
    } catch (error) {
      if (tries > 240) throw error;
      await sleep(250);
    }
  }
}

async function inFile(document) {
  const { uri } = document;
  await eventually(() => assert.deepEqual(findings(uri), ["11 contraction"]));
  assert.match(await hints(uri), /^10: float32 \(2, 10\)$/m);
  assert.match(await hover(uri, 7, 9), /forward\(x: float32\[\.\.\., 4\]\)/);
  assert.match(await hover(uri, 5, 15), /50 parameters/);

  await edit((edits) => edits.insert(uri, line(10).start, "w = torch.cat([\n"));
  await eventually(() => assert.deepEqual(findings(uri), ["12 contraction"]));
  assert.match(await hints(uri), /^11: float32 \(2, 10\)$/m);
  await edit((edits) => edits.delete(uri, new vscode.Range(10, 0, 11, 0)));

  await act(uri, 11, "Ignore");
  await eventually(() => assert.deepEqual(findings(uri), []));
  await act(uri, 7, "Annotate");
  assert.match(document.getText(), /x: Float32\[torch.Tensor, "... 4"\]/);
}

async function inNotebook(notebook) {
  const [first, , last] = notebook.getCells().map((one) => one.document.uri);
  await eventually(() => assert.deepEqual(findings(last), ["2 contraction"]));
  assert.equal(await hints(last), "1: float64 (3, 3)");
  assert.equal(await hover(last, 2, 0), "x: float64 (2, 3)");
  await edit((edits) => edits.replace(first, new vscode.Range(1, 16, 1, 17), "2"));
  await eventually(() => assert.deepEqual(findings(last), []));
  await edit((edits) => edits.set(notebook.uri, [vscode.NotebookEdit.deleteCells(new vscode.NotebookRange(1, 2))]));
  await eventually(async () => assert.equal(await hints(last), "1: float64 (2, 2)"));
}

async function test() {
  const file = (name) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);
  fs.writeFileSync(file("ramekin.py").fsPath, "raise SystemExit('a module of the workspace was imported')");
  fs.writeFileSync(file("study.ipynb").fsPath, JSON.stringify(NOTEBOOK));
  const { document } = await vscode.window.showTextDocument(file("net.py"));
  await eventually(() => assert(fs.existsSync(file("go").fsPath)));
  python = process.env.TEST_PYTHON;
  selection.fire();
  await inFile(document);
  const notebook = await vscode.workspace.openNotebookDocument(file("study.ipynb"));
  await vscode.window.showNotebookDocument(notebook, { viewColumn: vscode.ViewColumn.Beside });
  await inNotebook(notebook);
}

exports.activate = () => {
  test()
    .then(() => "passed", (error) => error.stack)
    .then((outcome) => fs.writeFileSync(process.env.TEST_OUTCOME, outcome));
  return {
    environments: {
      getActiveEnvironmentPath: () => ({ path: python }),
      resolveEnvironment: async ({ path }) => ({ executable: { uri: vscode.Uri.file(path) } }),
      onDidChangeActiveEnvironmentPath: selection.event,
    },
  };
};
