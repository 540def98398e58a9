//! Answers the web page's questions. Each is one JSON object that holds the page's whole state, so a worker keeps
//! nothing and can be ended at any moment. `page/types.d.ts` declares the answers.

mod counts;
mod hints;
mod older_links;
mod printing;
mod puzzles;
mod questions;
mod reporter;
mod setting;
mod state;
mod steps;
mod words;

use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

/// Gives `{"answer": …}`, or `{"error": …}` with the library's message.
#[wasm_bindgen]
pub fn ask(question: &str, state: &str) -> String {
    let state = serde_json::from_str(state).map_err(|cause| loshu::Error::new(format!("the link is damaged: {cause}")));
    match state.and_then(|state| questions::answer(question, &state, &reporter::Reporter::default())) {
        Ok(answer) => json!({"answer": answer}),
        Err(error) => json!({"error": error.worded(words::LABELS).to_string()}),
    }
    .to_string()
}
