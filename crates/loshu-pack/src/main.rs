//! `cargo web`: compiles `loshu-web` to WebAssembly, and packs it with the page into `target/web/loshu.html`.

use std::error::Error;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, ExitCode};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Map, Value, json};
use wasm_bindgen_cli_support::Bindgen;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TARGET: &str = "wasm32-unknown-unknown";
/// The scripts that are no modules, and stand in the page as they are.
const PLAIN_SCRIPTS: [&str; 2] = ["start.js", "worker.js"];

/// The library, and the script that binds it.
fn compile(root: &Path) -> Result<(Vec<u8>, String)> {
    // `WASM_RUSTC` names another compiler for this step alone, where the usual one lacks the target.
    let built = Command::new(env!("CARGO"))
        .args(["build", "--package", "loshu-web", "--profile", "web", "--target", TARGET, "--target-dir", "target/web"])
        .envs(std::env::var_os("WASM_RUSTC").map(|compiler| ("RUSTC", compiler)))
        .current_dir(root)
        .status()?;
    if !built.success() {
        return Err(
            format!("the library did not compile; if its target is missing, run `rustup target add {TARGET}`").into()
        );
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_path(root.join(format!("target/web/{TARGET}/web/loshu_web.wasm"))).no_modules(true)?;
    let mut bound = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    Ok((bound.wasm_mut().emit_wasm(), bound.js().to_owned()))
}

/// The page's modules, which import each other as `page/NAME.js`, as addresses that hold their own text.
fn import_map(page: &Path) -> Result<Value> {
    let mut imports = Map::new();
    for entry in fs::read_dir(page)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".js") && !PLAIN_SCRIPTS.contains(&&*name) {
            let text = BASE64_STANDARD.encode(fs::read(page.join(&name))?);
            imports.insert(format!("page/{name}"), format!("data:text/javascript;base64,{text}").into());
        }
    }
    imports.sort_keys();
    Ok(json!({"imports": imports}))
}

/// Five digits for four bytes, which saves a quarter of a megabyte on base 64. A last group of fewer bytes has as many
/// fewer digits. The digits are the characters from `#` up, but for `<`, which could end the script. `library.js` reads them.
fn base85(bytes: &[u8]) -> String {
    let mut text = String::new();
    for group in bytes.chunks(4) {
        let mut padded = [0; 4];
        padded[..group.len()].copy_from_slice(group);
        for place in (0..5).rev().take(group.len() + 1) {
            let code = b'#' + (u32::from_be_bytes(padded) / 85u32.pow(place) % 85) as u8;
            text.push(char::from(code + u8::from(code >= b'<')));
        }
    }
    text
}

fn pack() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?;
    let (page, (library, binding)) = (root.join("crates/loshu-web/page"), compile(&root)?);
    let read = |name: &str| fs::read_to_string(page.join(name));
    let mut zipped = GzEncoder::new(Vec::new(), Compression::best());
    zipped.write_all(&library)?;
    let parts = format!(
        "<style>\n{}</style>\n<script type=\"importmap\">{}</script>\n\
         <script type=\"text/plain\" id=\"worker\">\n{binding}\n{}</script>\n\
         <script type=\"text/plain\" id=\"library\">{}</script>\n<script>\n{}</script>",
        read("style.css")?,
        import_map(&page)?,
        read("worker.js")?,
        base85(&zipped.finish()?),
        read("start.js")?,
    );
    let (html, path) = (read("index.html")?.replace("<!-- packed -->", &parts), root.join("target/web/loshu.html"));
    fs::write(&path, &html)?;
    println!("{} ({:.2} MB)", path.display(), html.len() as f64 / 1e6);
    Ok(())
}

fn main() -> ExitCode {
    pack().inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
