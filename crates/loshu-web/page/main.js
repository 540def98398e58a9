// Redraws the page whenever the state changes: at once what the page knows, and then what the library sees.

import "page/hints.js";
import "page/sharing.js";
import { start } from "page/address.js";
import { showBoard } from "page/board.js";
import { showBringing } from "page/bringing.js";
import { showEditor } from "page/editor.js";
import { onPress } from "page/elements.js";
import { showForm } from "page/form.js";
import { showLineList } from "page/line-list.js";
import { look, view } from "page/looking.js";
import { showAnswered } from "page/questions.js";
import { showSetting } from "page/setting.js";
import { changes, redo, undo } from "page/state.js";
import { showTotals } from "page/totals.js";
import { showTray } from "page/tray.js";
import { isEditing, showStage, showView } from "page/views.js";
import { showNotice } from "page/voice.js";

function showSeen() {
  showStage();
  if (view) showBoard(view);
  if (isEditing()) showEditor();
  showTray(view);
  showTotals(view);
  showSetting(view);
}

function redraw() {
  showView();
  showForm();
  showBringing();
  showLineList();
  if (isEditing()) showEditor();
  showAnswered();
  showNotice();
  look(showSeen);
}

onPress("undo", undo);
onPress("redo", redo);
addEventListener("keydown", (event) => {
  const [key, target] = [event.key?.toLowerCase(), /** @type {HTMLElement} */ (event.target)];
  // A field of text has an undo of its own.
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || target.matches("#panel :is(textarea, input:not([type]))")) return;
  event.preventDefault();
  (event.shiftKey || key === "y" ? redo : undo)();
});
start();
changes.addEventListener("change", redraw);
redraw();
