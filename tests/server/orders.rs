//! Osadnik's orders and hints over a socket, and frames that hold only changes.

use crate::harness::*;
use serde_json::{Value, json};

const FIRST_MAP: &str = include_str!("../../levels/osadnik/01-first-fence.txt");
const VALLEY: &str = include_str!("../../levels/osadnik/02-river-valley.txt");
const VILLAGE: &str = include_str!("../../levels/osadnik/03-lakeside-village.txt");

impl Client {
    async fn order(&mut self, order: &Value, continues: bool) -> Value {
        self.seq += 1;
        let seq = self.seq;
        let action = json!({"order": order});
        self.send(json!({"type": "move", "seq": seq, "move": action, "continues": continues}))
            .await;
        self.try_until(|frame| frame["ack"] == seq || frame["type"] == "error").await.unwrap()
    }

    /// Gives the code with which the order ended.
    async fn obey(&mut self, order: Value) -> Value {
        for sent in 0..2000 {
            let mut answer = self.order(&order, sent > 0).await;
            if answer["type"] != "diff" {
                return answer["code"].take();
            }
        }
        panic!("{order} never ends");
    }

    async fn ask(&mut self, question: Value) -> Value {
        self.send(&question).await;
        let is_reply =
            |frame: &Value| frame["type"] == question["type"] || frame["type"] == "error";
        self.try_until(is_reply).await.unwrap()
    }
}

async fn unhurried() -> Server {
    Server::with(&["--no-rate-limits"]).await
}

fn planks(times: u32) -> Value {
    json!({"task": "make", "recipe": "saw", "times": times})
}

#[tokio::test]
async fn following_hints_wins_the_first_map() {
    let server = unhurried().await;
    let (_, mut ada) = server.play(FIRST_MAP).await;
    for _ in 0..200 {
        let hint = ada.play("hint").await["hint"].take();
        assert_eq!(hint["verdict"], "winnable");
        assert_eq!(ada.play(hint["move"].clone()).await["type"], "diff");
        if ada.view["status"] != "playing" {
            break;
        }
    }
    assert_eq!((&ada.view["status"], &ada.view["practice"]), (&json!("won"), &json!(true)));
    assert_eq!(ada.view.get("order"), None);
}

#[tokio::test]
async fn a_win_by_orders_is_ranked_and_stored_as_ordinary_moves() {
    let server = unhurried().await;
    let (_, mut ada) = server.play(FIRST_MAP).await;
    let plan = ada.ask(json!({"type": "plan", "order": {"task": "next"}})).await;
    assert_eq!((&plan["order"], &ada.view["turn"]), (&json!({"task": "next"}), &json!(0)));
    assert_eq!(plan["plan"]["steps"][0]["do"], "fell");
    let tree = ada.ask(json!({"type": "choices", "at": [8, 5]})).await;
    assert_eq!(ada.obey(tree["choices"][0]["order"].clone()).await, "order-done");

    assert_eq!(ada.obey(json!({"task": "pursue"})).await, "game-over");
    let result = &ada.view["result"];
    assert_eq!((&ada.view["practice"], &result["ranked"]), (&json!(false), &json!(true)));
    let replay = server.get(&format!("/api/replays/{}", result["replay"].as_str().unwrap())).await;
    assert!(
        replay.status == 200
            && replay.text.contains("\"won\"")
            && !replay.text.contains("\"order\"")
    );
}

#[tokio::test]
async fn a_pinned_entry_is_reached_over_a_socket() {
    let server = unhurried().await;
    let (_, mut ada) = server.play(VALLEY).await;
    assert_eq!(ada.obey(json!({"task": "pursue", "aim": "mastery"})).await, "order-done");
    assert!(ada.view["you"]["journal"].as_array().unwrap().contains(&json!("mastery")));
}

#[tokio::test]
async fn any_other_move_or_a_new_socket_ends_an_order() {
    let server = Server::start().await;
    let (seat, mut ada) = server.play(FIRST_MAP).await;
    let first = ada.order(&planks(8), false).await;
    assert_eq!(first["order"], json!({"done": 0, "total": 8, "doing": "fell"}));
    assert_eq!(ada.play(json!({"do": "wait"})).await["order"], Value::Null);
    assert_eq!(ada.order(&planks(8), true).await["code"], "run-stopped");

    ada.order(&planks(8), false).await;
    let mut again = server.sit(&seat).await;
    assert_eq!(again.order(&planks(8), true).await["code"], "run-stopped");
    assert_eq!(again.view["turn"], 3);

    assert_eq!(again.order(&planks(101), false).await["code"], "bad-order");
    let nonsense = json!({"task": "fly"});
    assert_eq!(again.ask(json!({"type": "plan", "order": nonsense})).await["code"], "bad-message");
    assert_eq!(again.order(&nonsense, false).await["code"], "unknown-move");
    let (_, mut collector) = server.play(&level(&["!_E", "MMM"], "")).await;
    assert_eq!(collector.order(&planks(1), false).await["code"], "unknown-move");
}

#[tokio::test]
async fn orders_work_in_company_in_real_time() {
    let server = Server::start().await;
    server.upload("level", VILLAGE).await;
    let (host, mut ada) = server.start_game(json!({"level": "level", "clock": "realtime"})).await;
    let (_, mut bo) = server.join(&host, "Bo").await;
    let log = json!({"task": "make", "recipe": "fell"});
    assert_eq!(
        tokio::join!(ada.obey(log.clone()), bo.obey(log)),
        (json!("order-done"), json!("order-done"))
    );
    for player in [&ada, &bo] {
        assert_eq!(player.view["you"]["journal"], json!(["axe", "log"]));
        assert_eq!(player.view["practice"], false);
    }
}

#[tokio::test]
async fn changes_only_give_the_same_view_and_others_get_whole_lists() {
    let server = unhurried().await;
    server.upload("level", VILLAGE).await;
    let host = server.seat(json!({"level": "level"})).await;
    let mut ada =
        server.hello(&host.room, json!({"session": host.id, "changes": true})).await.unwrap();
    let mut whole = server.watch(&host).await;
    let mut edits = server.hello(&host.room, json!({"changes": true, "follow": 9})).await.unwrap();
    edits.send(json!({"type": "follow", "player": 1})).await;
    edits.next_of("view").await;
    let (_, mut bo) = server.join(&host, "Bo").await;

    let (goals, chest) =
        (json!({"task": "pursue"}), json!({"task": "make", "recipe": "make-chest"}));
    for sent in 0..150 {
        bo.order(&chest, sent % 30 > 0).await;
        let turn = ada.order(&goals, sent > 0).await["turn"].take();
        for watcher in [&mut whole, &mut edits] {
            watcher.wait_until(|view| view["turn"] == turn).await;
            assert_eq!(watcher.view, ada.view, "at turn {turn}");
        }
    }
    for key in ["\"edit\"", "\"block\""] {
        assert!(ada.heard.contains(key) && edits.heard.contains(key) && !whole.heard.contains(key));
    }
    assert!(2 * edits.heard.len() < whole.heard.len());
}
