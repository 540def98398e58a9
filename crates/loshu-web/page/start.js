// Starts the page, or says what the browser lacks. This is no module and keeps to old syntax, since a browser without
// WebAssembly SIMD may not know import maps either.

addEventListener("DOMContentLoaded", () => {
  // `(module (func (result v128) (i8x16.splat (i32.const 0))))`
  const withSimd = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11]);
  const needs = {
    "WebAssembly SIMD": typeof WebAssembly === "object" && WebAssembly.validate(withSimd),
    "import maps": "supports" in HTMLScriptElement && HTMLScriptElement.supports("importmap"),
    DecompressionStream: typeof DecompressionStream === "function",
    "container queries": CSS.supports("container-type", "inline-size"),
  };
  const lacking = Object.keys(needs).filter((need) => !Reflect.get(needs, need));
  if (lacking.length === 0) {
    document.head.append(Object.assign(document.createElement("script"), { type: "module", text: 'import "page/main.js";' }));
    return;
  }
  const cause = `This page cannot run, since this browser lacks ${lacking.join(", ")}.`;
  const help = "Use a current Chrome, Edge, Firefox or Safari, or the loshu command. A strict security mode may turn WebAssembly off.";
  const message = Object.assign(document.createElement("p"), { className: "card", textContent: `${cause} ${help}` });
  message.setAttribute("role", "alert");
  for (const idle of document.querySelectorAll("main, header nav, header .row")) idle.remove();
  document.body.append(message);
});
