import { existsSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { type DocumentSelector, LanguageClient } from "vscode-languageclient/node";

const documentSelector: DocumentSelector = [
  ...["lua", "luau", "glua"].flatMap((language) => [
    { language, scheme: "file" },
    { language, scheme: "untitled" },
  ]),
  // VS Code has no language for some of these. The server ignores XML that holds no script.
  { scheme: "file", pattern: "**/*.{luau,luah,script,gui_script,render_script,p8,xml,XML}" },
];

let client: LanguageClient | undefined;

// Starts and stops are chained, so that two quick restarts leave one server.
let lastChange: Promise<void> = Promise.resolve();

export function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.commands.registerCommand("gimbal.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("gimbal.path")) {
        void restart();
      }
    }),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return lastChange.then(stop);
}

function restart(): Promise<void> {
  lastChange = lastChange.then(stop).then(start);
  return lastChange;
}

// A release of the extension has the program inside. One built from a clone has none.
function program(): string {
  const bundled = join(__dirname, "..", "bin", process.platform === "win32" ? "gimbal.exe" : "gimbal");
  return vscode.workspace.getConfiguration("gimbal").get<string>("path") || (existsSync(bundled) ? bundled : "gimbal");
}

async function start(): Promise<void> {
  const command = program();
  client = new LanguageClient("gimbal", "gimbal", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    void explainFailure(command);
  }
}

async function stop(): Promise<void> {
  const old = client;
  client = undefined;
  // A client whose server never started refuses to stop, and has nothing to stop.
  await old?.dispose().catch(() => undefined);
}

async function explainFailure(command: string): Promise<void> {
  const message = `Could not start "${command} lsp". Put gimbal on your PATH, or set gimbal.path.`;
  if (await vscode.window.showErrorMessage(message, "Open settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "gimbal.path");
  }
}
