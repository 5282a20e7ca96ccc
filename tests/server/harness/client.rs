use super::PATIENCE;
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config, tungstenite::Message,
};

/// A player or watcher who keeps his own view, as `docs/protocol.md` says to.
#[derive(Debug)]
pub struct Client {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    /// Without `type`, `ack`, `events` and `finale`.
    pub view: Value,
    /// The `seq` of his last move.
    pub seq: u64,
    /// Every frame so far, as it came.
    pub heard: String,
    pub close_reason: Option<String>,
}

impl Client {
    pub(super) async fn connect(url: &str) -> Option<Self> {
        let (socket, _) =
            timeout(PATIENCE, connect_async_with_config(url, None, true)).await.unwrap().ok()?;
        Some(Self { socket, view: Value::Null, seq: 0, heard: String::new(), close_reason: None })
    }

    /// Sending on a closed socket is no error: the next read shows what happened.
    pub async fn send(&mut self, message: impl ToString) {
        let _ = self.socket.send(Message::text(message.to_string())).await;
    }

    pub async fn send_move(&mut self, action: impl Into<Value>) {
        self.seq += 1;
        self.send(json!({"type": "move", "seq": self.seq, "move": action.into()})).await;
    }

    /// The next frame, pulses included, or nothing once the socket has closed.
    pub async fn try_any(&mut self) -> Option<Value> {
        loop {
            match timeout(PATIENCE, self.socket.next()).await.expect("no frame came")?.ok()? {
                Message::Text(text) => {
                    self.heard += &text;
                    let frame = serde_json::from_str(&text).unwrap();
                    self.take(&frame);
                    return Some(frame);
                }
                Message::Close(frame) => {
                    self.close_reason = frame.map(|frame| frame.reason.to_string())
                }
                _ => {}
            }
        }
    }

    pub async fn try_next(&mut self) -> Option<Value> {
        self.try_until(|_| true).await
    }

    /// The next frame of this kind, pulses aside, or nothing once the socket has closed.
    pub async fn try_until(&mut self, wanted: impl Fn(&Value) -> bool) -> Option<Value> {
        let find = async {
            loop {
                let frame = self.try_any().await?;
                if frame["type"] != "pulse" && wanted(&frame) {
                    return Some(frame);
                }
            }
        };
        timeout(PATIENCE, find).await.expect("no such frame came")
    }

    pub async fn next_of(&mut self, kind: &str) -> Value {
        self.try_until(|frame| frame["type"] == kind).await.expect("the socket closed")
    }

    /// The answer to a move, or an error, or nothing if the socket closes first.
    pub async fn try_play(&mut self, action: impl Into<Value>) -> Option<Value> {
        self.send_move(action).await;
        let seq = self.seq;
        self.try_until(|frame| frame["ack"] == seq || frame["type"] == "error").await
    }

    pub async fn play(&mut self, action: impl Into<Value>) -> Value {
        let answer = self.try_play(action).await.expect("the socket closed");
        assert_ne!(answer["type"], "error", "{answer}");
        answer
    }

    /// Plays Zbieracz moves, in the letters of `plansza run`, and gives the last answer.
    pub async fn play_line(&mut self, line: &str) -> Value {
        let mut answer = Value::Null;
        for letter in line.trim().chars() {
            let moves = ["left", "right", "jump", "jump-left", "jump-right", "wait"];
            answer = self.play(moves["lruLR.".find(letter).unwrap()]).await;
        }
        answer
    }

    /// Plays the Osadnik offer with this id.
    pub async fn take_offer(&mut self, id: &str) -> Value {
        let offers = self.view["you"]["offers"].as_array().unwrap();
        let offer = offers
            .iter()
            .find(|offer| offer["id"] == id)
            .unwrap_or_else(|| panic!("{id} is not on offer"));
        self.play(offer["move"].clone()).await
    }

    pub async fn wait_until(&mut self, holds: impl Fn(&Value) -> bool) {
        let wait = async {
            while !holds(&self.view) {
                self.try_next().await.expect("the socket closed");
            }
        };
        timeout(PATIENCE, wait).await.expect("the view never became so");
    }

    /// Reads to the end, and gives the code of the error with which the server closed the socket.
    pub async fn close_code(&mut self) -> String {
        let mut last = Value::Null;
        while let Some(frame) = self.try_next().await {
            last = frame;
        }
        assert_eq!(
            (&last["type"], last["code"].as_str()),
            (&"error".into(), self.close_reason.as_deref())
        );
        last["code"].as_str().unwrap().into()
    }

    /// The view, less the keys that tell of the room and not of the world.
    pub fn world(&self) -> Value {
        let mut world = self.view.clone();
        let of_room = [
            "level",
            "me",
            "players",
            "watchers",
            "practice",
            "can_undo",
            "hint",
            "result",
            "round",
            "restarted_by",
        ];
        world.as_object_mut().unwrap().retain(|key, _| !of_room.contains(&key.as_str()));
        world
    }

    /// Applies a view or diff, such as one out of a replay.
    pub fn take(&mut self, frame: &Value) {
        match frame["type"].as_str() {
            Some("view") => self.view = json!({"cells": [], "you": {}}),
            Some("diff") => {}
            _ => return,
        }
        self.seq = self.seq.max(frame["ack"].as_u64().unwrap_or(0));
        let set = |object: &mut Value, (key, value): (&String, &Value)| match value {
            Value::Null => drop(object.as_object_mut().unwrap().remove(key)),
            _ => object[key] = edited(&object[key], value),
        };
        for (key, value) in frame.as_object().unwrap() {
            match key.as_str() {
                "type" | "ack" | "events" | "finale" => {}
                "cells" => self.view["cells"]
                    .as_array_mut()
                    .unwrap()
                    .extend_from_slice(value.as_array().unwrap()),
                "block" => {
                    let (left, top, width, codes): (usize, usize, usize, String) =
                        serde_json::from_value(value.clone()).unwrap();
                    let cell = |(at, code)| json!([left + at % width, top + at / width, code]);
                    self.view["cells"]
                        .as_array_mut()
                        .unwrap()
                        .extend(codes.chars().enumerate().map(cell));
                }
                "you" => value
                    .as_object()
                    .unwrap()
                    .iter()
                    .for_each(|entry| set(&mut self.view["you"], entry)),
                _ => set(&mut self.view, (key, value)),
            }
        }
        let blank = if self.view["game"] == "osadnik" { 'T' } else { '_' };
        let [left, top, width, height]: [u16; 4] =
            serde_json::from_value(self.view["window"].clone()).unwrap();
        let cells: Vec<(u16, u16, char)> =
            serde_json::from_value(self.view["cells"].take()).unwrap();
        let latest: BTreeMap<_, _> =
            cells.into_iter().map(|(column, row, code)| ((row, column), code)).collect();
        let in_window = |row, column| {
            (top..top + height).contains(&row) && (left..left + width).contains(&column)
        };
        let listed = latest
            .into_iter()
            .filter(|&((row, column), code)| code != blank && in_window(row, column));
        self.view["cells"] =
            listed.map(|((row, column), code)| json!([column, row, code])).collect();
    }
}

/// A key's new value, which may be edits to its old list.
fn edited(old: &Value, value: &Value) -> Value {
    let Some(Value::Array(edits)) = value.get("edit") else { return value.clone() };
    let (mut rest, mut new) = (&old.as_array().unwrap()[..], Vec::new());
    for edit in edits {
        let passed = edit.as_i64().unwrap_or(edit.is_array().into());
        let entries = rest.split_off(..passed.unsigned_abs() as usize).unwrap();
        match edit {
            Value::Number(_) if passed < 0 => {}
            Value::Number(_) => new.extend_from_slice(entries),
            Value::Array(contents) => {
                new.push(entries[0].clone());
                new.last_mut().unwrap()["contents"] = edited(&entries[0]["contents"], &contents[0]);
            }
            _ => new.push(edit.clone()),
        }
    }
    [&new, rest].concat().into()
}
