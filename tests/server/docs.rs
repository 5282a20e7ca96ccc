//! The manual is held to the product.

use crate::harness::*;
use serde_json::json;
use std::{fs, path::Path, process::Command};

/// The text of every file under a folder whose name ends so.
fn texts(folder: &Path, ending: &str) -> String {
    let read = |path: &Path| match path.is_dir() {
        true => texts(path, ending),
        false if path.to_string_lossy().ends_with(ending) => fs::read_to_string(path).unwrap(),
        false => String::new(),
    };
    fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

#[tokio::test]
async fn the_curl_examples_work() {
    let server = Server::with(&[]).await;
    // The examples that close a room and remove a score need one of each.
    server
        .admin(
            "PUT",
            "/api/levels/first?pack=class-3b",
            "# title: Three steps\n4\n2\n!;_;1;E\nM;M;M;M\n\"second.txt\"\n",
        )
        .await
        .expect(201);
    let (_, mut ada) = server.start_game(json!({"level": "first", "pack": "class-3b"})).await;
    assert_eq!(ada.play_line("rrr").await["result"]["ranked"], true);

    let page =
        ["docs/api.md", "docs/workshop.md"].map(|page| fs::read_to_string(page).unwrap()).concat();
    let script: String =
        page.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    let mut bash = Command::new("bash");
    bash.args(["-euo", "pipefail", "-c", &script])
        .env("URL", &server.url)
        .env("TOKEN", TOKEN)
        .env("no_proxy", "*");
    let output = bash.current_dir(&server.folder).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    assert_eq!(ada.close_code().await, "closed");
    assert_eq!(
        server.get("/api/levels/first/scores?pack=class-3b").await.expect(200)["by_turns"],
        json!([])
    );
}

#[tokio::test]
async fn every_route_and_flag_is_in_the_manual() {
    let (server, manual) = (Server::start().await, texts("docs".as_ref(), ".md"));
    let document = server.get("/api/openapi.json").await.expect(200);
    let routes = document["paths"].as_object().unwrap().iter().flat_map(|(path, operations)| {
        operations
            .as_object()
            .unwrap()
            .keys()
            .map(move |method| format!("`{} {path}", method.to_uppercase()))
    });
    let help =
        String::from_utf8(plansza().args(["serve", "--help"]).output().unwrap().stdout).unwrap();
    let flags = help.split_whitespace().filter(|word| word.starts_with("--")).map(String::from);
    assert_eq!(
        routes.chain(flags).filter(|name| !manual.contains(name)).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn every_code_is_in_the_manual() {
    let (sources, manual) = (texts("server".as_ref(), ".rs"), texts("docs".as_ref(), ".md"));
    let uses = sources
        .split("reason!(")
        .skip(1)
        .filter_map(|rest| rest.trim_start().strip_prefix('"')?.split('"').next());
    let (listed, missing): (Vec<_>, Vec<_>) =
        uses.partition(|code| manual.contains(&format!("`{code}`")));
    assert!(listed.len() > 100);
    assert_eq!(missing, [""; 0]);
}

#[test]
fn every_rule_in_polish_names_a_test_that_exists() {
    let tests = texts("server".as_ref(), ".rs") + &texts("tests/server".as_ref(), ".rs");
    let page = fs::read_to_string("docs/zasady.md").unwrap();
    let cells = page.lines().filter_map(|line| line.strip_suffix("` |")?.rsplit_once("| `"));
    let names = cells.flat_map(|(_, names)| names.split("`, `"));
    // A test is a function, or a picture in the `rules!` macro.
    let forms = |name| [format!("fn {name}("), format!("    {name}: \"")];
    let (found, missing): (Vec<_>, Vec<_>) =
        names.partition(|&name| forms(name).iter().any(|form| tests.contains(form)));
    assert!(found.len() > 150);
    assert_eq!(missing, [""; 0]);
}

#[tokio::test]
async fn the_schema_states_the_bounds_that_the_routes_keep() {
    let server = Server::start().await;
    let document = server.get("/api/openapi.json").await.expect(200);
    let paths = document["paths"].as_object().unwrap().values();
    let operations = paths.flat_map(|path| path.as_object().unwrap().values());
    let parameters = operations.filter_map(|it| it["parameters"].as_array()).flatten();
    let packs: Vec<_> = parameters.filter(|it| it["name"] == "pack").collect();
    assert!(packs.len() > 10 && packs.iter().all(|pack| pack["schema"]["minLength"] == 1));
    server.get("/api/levels?pack=").await.expect_error(422, "bad-name");

    let schemas = &document["components"]["schemas"];
    assert_eq!(schemas["FilesForm"]["additionalProperties"], false);
    assert_eq!(schemas["Sketch"]["properties"]["width"]["maximum"], 1000);
}
