//! Save files.

use crate::harness::*;
use serde_json::{Value, json};

#[tokio::test]
async fn a_zbieracz_save_goes_on_elsewhere_with_its_luck_and_its_next_levels() {
    let (here, there) = (Server::start().await, Server::start().await);
    here.upload("third", &level(&["!_E", "MMM"], "second")).await;
    here.upload("second", &level(&["___YYYY", "_______", "E_!____", "MMMMMMM"], "third")).await;
    let (seat, mut ada) = here.play(&level(&["!1E", "MMM"], "second")).await;
    ada.play_line("rr.....").await;
    let save = here.save(&seat).await;
    assert_eq!(here.session(&seat).await["practice"], true);
    assert_eq!(
        serde_json::from_str::<Value>(&save).unwrap()["levels"].as_array().unwrap().len(),
        2
    );

    // As Notepad would save it.
    let restored = there
        .send("POST", "/api/saves", format!("\u{feff}{}", save.replace('\n', "\r\n")))
        .await
        .seat();
    let mut copy = there.sit(&restored).await;
    assert_eq!((copy.world(), &copy.view["practice"]), (ada.world(), &json!(true)));
    for line in [".".repeat(30).as_str(), "ll", "rr"] {
        ada.play_line(line).await;
        copy.play_line(line).await;
        assert_eq!(copy.world(), ada.world());
    }
    assert_eq!(
        (&copy.view["level"]["name"], &copy.view["level"]["stage"]),
        (&json!("second"), &json!(4))
    );
    assert_eq!(there.get("/api/levels?pack=default").await.expect(200), json!([]));
}

#[tokio::test]
async fn a_guests_osadnik_save_makes_him_the_host_of_a_world_of_his_own() {
    let server = Server::start().await;
    let (host, mut ada) = server.play("2;1\nT;D\n1;1 30\nS 1;1\nP 1;1\n").await;
    let (guest, mut bo) = server.join(&host, "Bo").await;
    ada.take_offer("take-saw").await;
    bo.take_offer("take-axe").await;

    let restored = server.send("POST", "/api/saves", server.save(&guest).await).await.seat();
    let alone = server.sit(&restored).await;
    assert_eq!(alone.view["you"]["carried"], bo.view["you"]["carried"]);
    assert_eq!(alone.view["ground"][0]["kind"], "saw");
    assert_eq!(server.session(&restored).await["host"], true);
    assert_eq!(server.join(&restored, "Cy").await.1.view["me"], 3);
}

#[tokio::test]
async fn a_bad_save_is_refused_with_its_cause() {
    let server = Server::start().await;
    let (seat, _) = server.play(&corridor()).await;
    let save = server.save(&seat).await;
    let changed = |pointer: &str, value: Value| {
        let mut save: Value = serde_json::from_str(&save).unwrap();
        *save.pointer_mut(pointer).unwrap() = value;
        save.to_string()
    };
    for (file, code) in [
        (String::new(), "damaged-save"),
        (corridor(), "damaged-save"),
        (save[..save.len() / 2].into(), "damaged-save"),
        ("[".repeat(100_000), "damaged-save"),
        (r#"{"format": 2, "all": "else"}"#.into(), "newer-save"),
        (changed("/rules", json!(1000)), "newer-save"),
        (changed("/game", json!("osadnik")), "damaged-save"),
        (changed("/player", json!(2)), "damaged-save"),
        (changed("/levels", json!([])), "damaged-save"),
        (changed("/carry", json!("much")), "damaged-save"),
        (changed("/world/state", json!({})), "damaged-save"),
        (changed("/nickname", json!("a\nb")), "bad-nickname"),
        (changed("/levels/0/source", json!("1\n1\n?\n")), "bad-level"),
    ] {
        server.send("POST", "/api/saves", file).await.expect_error(422, code);
    }
    let off_the_board = changed("/world/state/collectors/0/at", json!([99, 1]));
    server.send("POST", "/api/saves", off_the_board).await.expect(422);
    assert_eq!(query(&server.database(), "SELECT count(*) FROM rooms").await, [1]);
}

#[tokio::test]
async fn after_a_restore_a_level_counts_only_if_its_file_is_the_published_one() {
    let server = Server::start().await;
    let second = format!("\u{feff}{}", level(&["!_E", "MMM"], "").replace('\n', "\r\n"));
    server.admin("PUT", "/api/levels/second?pack=another", &second).await.expect(201);
    server.upload("second", &second).await;
    let (seat, _) = server.play(&level(&["!E", "MM"], "second")).await;
    let save = server.save(&seat).await;
    let changed = save.replace("!;_;E", "!;1;E");

    for (file, pack) in [(save, json!("default")), (changed, Value::Null)] {
        let mut ada = server.sit(&server.send("POST", "/api/saves", file).await.seat()).await;
        assert_eq!(ada.play_line("r").await["finale"]["result"]["ranked"], false);
        assert_eq!(ada.play_line("rr").await["result"]["ranked"], !pack.is_null());
        assert_eq!(ada.view["level"]["pack"], pack);
    }
    let scores = server.get("/api/levels/second/scores").await.expect(200);
    assert_eq!(scores["by_turns"].as_array().unwrap().len(), 1);
}
