//! Starting the server, and the ways that can fail.

use crate::harness::*;
use serde_json::json;

/// Runs a server that must refuse to start, and gives the one line that it prints.
#[track_caller]
fn complaint(listen: &str, database: impl AsRef<std::ffi::OsStr>) -> String {
    let output =
        plansza().env("PLANSZA_LISTEN", listen).arg("--database").arg(database).output().unwrap();
    let line = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), line.lines().count(), output.stdout.len()),
        (Some(2), 1, 0),
        "{line}"
    );
    line
}

#[tokio::test]
async fn what_stops_a_start_is_said_in_one_line() {
    let mut server = Server::start().await;
    let (any, database, other) =
        ("127.0.0.1:0", server.database(), server.folder.path().join("other"));
    assert!(complaint(server.address(), &other).contains("Address already in use"));
    assert!(complaint(any, &database).contains("another Plansza server is using it"));
    assert!(complaint(any, other.join("missing/a.db")).contains("can't open the database"));
    std::fs::write(&other, "a precious text, and no database at all".repeat(50)).unwrap();
    assert!(complaint(any, &other).contains("not a database"));

    server.terminate().await;
    query(&database, "INSERT INTO _sqlx_migrations SELECT 9999, 'later', installed_on, 1, checksum, 0 FROM _sqlx_migrations LIMIT 1").await;
    assert!(complaint(any, &database).contains("newer version"));
}

#[tokio::test]
async fn the_first_start_prints_a_token_once_and_a_command_replaces_it() {
    let mut server = Server::in_folder(tempfile::tempdir().unwrap(), &[]).await;
    server.wait_for_output("only this once").await;
    let first = server
        .output()
        .lines()
        .find_map(|line| Some(line.strip_prefix("Admin token: ")?.to_owned()))
        .unwrap();
    server.terminate().await;
    assert!(!String::from_utf8_lossy(&std::fs::read(server.database()).unwrap()).contains(&first));
    server.restart().await;
    let status = async |token: &str| {
        Reply::of(server.request("GET", "/metrics").bearer_auth(token)).await.status
    };
    assert_eq!(status(&first).await, 200);
    assert_eq!(server.output().matches("Admin token").count(), 1);

    let second = plansza().arg("token").current_dir(&server.folder).output().unwrap().stdout;
    assert_eq!(
        [status(String::from_utf8(second).unwrap().trim()).await, status(&first).await],
        [200, 401]
    );
}

#[tokio::test]
async fn a_restart_does_not_undo_what_an_admin_did_to_a_built_in_pack() {
    let mut server = Server::start().await;
    server.admin("PUT", "/api/levels/01-first-steps?pack=zbieracz", corridor()).await.expect(200);
    server.admin("DELETE", "/api/levels/01-first-fence?pack=osadnik", "").await.expect(204);
    let levels = server.get("/api/levels").await.expect(200);
    server.restart().await;
    assert_eq!(server.get("/api/levels").await.expect(200), levels);
}

#[tokio::test]
async fn metrics_count_rooms_sockets_and_moves_and_time_commits_and_answers() {
    let server = Server::start().await;
    let (_, mut ada) = server.play(&corridor()).await;
    ada.play_line("rl").await;
    let mut found = Vec::new();
    for name in ["rooms", "sockets", "moves_total", "answer_seconds_count", "commit_seconds_count"]
    {
        found.push(server.metric(&format!("plansza_{name}")).await);
    }
    assert_eq!(json!(found), json!([1.0, 1.0, 2.0, 2.0, 3.0]));
}
