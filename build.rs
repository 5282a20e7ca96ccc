//! Builds the web client into `OUT_DIR/client`, from where the server embeds it.
//!
//! `PLANSZA_PREBUILT_CLIENT` may name a folder that Vite has already built, in which case Node is
//! not needed.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
};

/// What the client's build reads. Its whole folder can't be watched: `node_modules` may be there.
const SOURCES: [&str; 7] = [
    "package.json",
    "package-lock.json",
    "index.html",
    "vite.config.ts",
    "tsconfig.json",
    "src",
    "public",
];

fn main() {
    // The server embeds these too, and a new file in them must not go unnoticed.
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=migrations");
    println!("cargo::rerun-if-env-changed=PLANSZA_PREBUILT_CLIENT");
    if let Err(error) = build_client() {
        println!("cargo::error=can't build the web client: {error}");
    }
}

fn build_client() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let (copy, built) = (out.join("client-sources"), out.join("client"));
    if let Some(prebuilt) = env::var_os("PLANSZA_PREBUILT_CLIENT") {
        println!("cargo::rerun-if-changed={}", prebuilt.display());
        remove(&built)?;
        return copy_all(prebuilt.as_ref(), &built);
    }
    // npm works in a copy, since a build may not write among the sources.
    remove(&copy)?;
    fs::create_dir_all(&copy)?;
    for source in SOURCES {
        println!("cargo::rerun-if-changed=client-web/{source}");
        copy_all(&Path::new("client-web").join(source), &copy.join(source))?;
    }
    npm(&copy, &["ci", "--include=dev", "--no-audit", "--no-fund", "--prefer-offline"])?;
    npm(&copy, &["run", "build", "--", "--outDir", "../client", "--emptyOutDir"])?;
    remove(&copy)
}

fn npm(folder: &Path, arguments: &[&str]) -> io::Result<()> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(program)
        .args(arguments)
        .current_dir(folder)
        .stdout(io::stderr())
        .status()
        .map_err(|error| {
            io::Error::other(format!(
                "Plansza needs Node.js 20.19 or later, with npm, and npm could not be run ({error})"
            ))
        })?;
    if status.success() {
        return Ok(());
    }
    let command = arguments.join(" ");
    Err(io::Error::other(format!(
        "`npm {command}` failed; Plansza needs Node.js 20.19 or later, and `cargo build -vv` shows npm's output"
    )))
}

fn copy_all(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        entry.and_then(|entry| copy_all(&entry.path(), &to.join(entry.file_name())))
    })
}

fn remove(folder: &Path) -> io::Result<()> {
    if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) }
}
