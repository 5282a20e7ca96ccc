//! Who may do what: every route, asked by every kind of caller.

use crate::harness::*;
use futures_util::{StreamExt, stream};
use reqwest::multipart::{Form, Part};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// Each row has the status that each caller gets, and then the request with its body. Whatever is in
/// angle brackets is made anew for each request, and is the owner's.
///
/// - `banned` has a banned profile, and `other` another one.
/// - `session` has one of the owner's session IDs, and sends it as his bearer token too.
/// - `<session>` is that ID only for him and for the owner. The banned caller puts his own there, and
///   the others the room's ID, which is all that they can know.
/// - Invites, drafts and pairing codes work for whoever was given them, so all callers have those.
const TABLE: &str = r#"
stranger owner other banned session admin
200 200 200 200 200 200  GET /healthz
401 401 401 401 401 200  GET /metrics
200 200 200 200 200 200  GET /api/retention

200 200 200 200 200 200  GET /api/levels?pack=osadnik
200 200 200 200 200 200  GET /api/levels/<level>
200 200 200 200 200 200  GET /api/levels/<level>/picture
200 200 200 200 200 200  GET /api/levels/<level>/scores
200 200 200 200 200 200  GET /api/campaigns?limit=1
200 200 200 200 200 200  GET /api/campaigns/<level>
200 200 200 200 200 200  GET /api/packs
200 200 200 200 200 200  GET /api/packs/<pack>
200 200 200 200 200 200  GET /api/replays/<replay>
200 200 200 200 200 200  GET /api/daily/<date>
401 401 401 401 401 201  POST /api/levels?pack=new FORM
401 401 401 401 401 200  PUT /api/levels/<level> FILE
401 401 401 401 401 204  DELETE /api/levels/<level>
401 401 401 401 401 200  GET /api/levels/<level>/source
401 401 401 401 401 200  GET /api/levels/<level>/neighbours
401 401 401 401 401 200  POST /api/levels/<level>/solve
401 401 401 401 401 204  PUT /api/levels/<level>/current {"version": 1}
401 401 401 401 401 204  PUT /api/packs/<pack>/listed {"listed": true}
401 401 401 401 401 204  DELETE /api/scores/<replay>
401 401 401 401 401 200  GET /api/admin/packs
401 401 401 401 401 200  GET /api/admin/levels?limit=1

201 201 201 403 201 201  POST /api/sessions {"level": "<level>"}
201 201 201 403 201 201  POST /api/sessions {"invite": "<invite>"}
201 201 201 403 201 201  POST /api/saves <save>
404 200 404 403 200 404  GET /api/sessions/<session>
404 204 404 403 204 404  DELETE /api/sessions/<session>
404 200 404 403 200 404  GET /api/sessions/<session>/save
404 200 404 403 200 404  GET /api/sessions/<session>/spoiler
404 200 404 403 200 404  POST /api/sessions/<session>/invite
404 204 404 403 204 404  PUT /api/sessions/<session>/listed {"listed": true}
404 204 404 403 204 404  DELETE /api/sessions/<session>/players/<guest>
200 200 200 200 200 200  GET /api/invites/<invite>
200 200 200 200 200 200  GET /api/rooms

200 200 200 200 200 200  POST /api/check FILE
200 200 200 200 200 200  POST /api/sketch FILE
200 200 200 200 200 200  POST /api/redraw <drawing>
200 200 200 200 200 200  POST /api/solve FILE
201 201 201 403 201 201  POST /api/drafts FORM
200 200 200 200 200 200  GET /api/drafts/<draft>

201 201 201 201 201 201  POST /api/profiles {}
401 200 200 200 401 401  GET /api/me
401 200 200 403 401 401  PATCH /api/me {"nickname": "New"}
401 204 204 204 401 401  DELETE /api/me
401 200 200 200 401 401  GET /api/me/export
401 200 200 403 401 401  POST /api/me/adoptions {"sessions": [], "bests": []}
401 204 404 403 401 401  PUT /api/me/games/<known-session>
401 204 404 403 401 401  DELETE /api/me/games/<known-session>
401 200 200 200 401 401  GET /api/me/devices
401 204 404 404 401 401  DELETE /api/me/devices/<device>
401 201 201 403 401 401  POST /api/me/pairings
401 201 201 403 401 401  POST /api/me/recovery
200 200 200 200 200 200  GET /api/pairings/<code>
201 201 201 201 201 201  POST /api/pairings/<code>
401 201 201 403 401 401  POST /api/pairings/<code> {"merge": true}
401 200 200 200 401 401  GET /api/me/documents
401 200 404 404 401 401  GET /api/me/documents/<document>
401 204 204 403 401 401  PUT /api/me/documents/<document>?stamp=2&over=1 {}
401 204 204 204 401 401  DELETE /api/me/documents/<document>?stamp=1
200 200 200 200 200 200  GET /api/cookie
401 204 204 204 401 401  PUT /api/cookie
200 200 200 200 200 200  DELETE /api/cookie

200 200 200 200 200 200  GET /api/shelf
200 200 200 200 200 200  GET /api/shelf/<published>
404 404 404 404 404 404  GET /api/shelf/<waiting>
200 200 200 200 200 200  GET /api/shelf/<published>/source
404 200 404 404 404 404  GET /api/shelf/<waiting>/source
401 201 403 403 401 401  POST /api/shelf {"replay": "<win>"}
401 200 403 403 401 401  PUT /api/shelf/<published> {"replay": "<win>"}
401 204 403 403 401 401  DELETE /api/shelf/<published>
401 204 204 403 401 401  PUT /api/shelf/<published>/like
401 204 204 403 401 401  DELETE /api/shelf/<published>/like
401 204 204 403 401 401  POST /api/shelf/<published>/reports {"reason": "Rude"}
401 200 200 200 401 401  GET /api/me/shelf
401 200 200 403 401 401  GET /api/drafts/<draft>/win

401 201 201 403 401 401  POST /api/contests {"levels": [{"name": "level"}], "seconds": 60}
200 200 200 200 200 200  GET /api/contests/<contest>
200 200 200 200 200 200  GET /api/contests/<contest>/events
401 201 201 403 401 401  POST /api/contests/<contest>/entrants {"nickname": "New"}
401 200 403 403 401 401  POST /api/contests/<contest>/start
401 200 403 403 401 401  POST /api/contests/<contest>/end
401 200 403 403 401 401  PATCH /api/contests/<contest> {"locked": true}
401 204 403 403 401 401  DELETE /api/contests/<contest>
401 200 403 403 401 401  GET /api/contests/<contest>/results.csv
401 204 403 403 401 401  PATCH /api/contests/<contest>/entrants/<entrant> {"nickname": "New"}
401 204 403 403 401 401  DELETE /api/contests/<contest>/entrants/<entrant>
401 201 403 403 401 401  POST /api/contests/<contest>/entrants/<entrant>/handover
401 200 200 200 401 401  GET /api/me/contests
401 201 201 403 401 401  POST /api/races
401 204 403 403 401 401  POST /api/contests/<race>/ready
401 200 403 403 401 401  POST /api/contests/<run-race>/rematch

401 401 401 401 401 200  GET /api/admin/shelf
401 401 401 401 401 204  POST /api/shelf/<waiting>/approve
401 401 401 401 401 204  POST /api/shelf/<waiting>/refuse {"reason": "No"}
401 401 401 401 401 200  GET /api/admin/reports
401 401 401 401 401 204  DELETE /api/shelf/<published>/reports
401 401 401 401 401 200  GET /api/admin/person?profile=<profile>
401 401 401 401 401 204  PATCH /api/admin/person?profile=<profile> {"banned": true}
401 401 401 401 401 204  DELETE /api/admin/person?profile=<profile>
401 401 401 401 401 200  GET /api/admin/rooms
401 401 401 401 401 204  POST /api/admin/rooms/<room>/close
401 401 401 401 401 204  DELETE /api/admin/rooms/<room>
401 401 401 401 401 204  DELETE /api/drafts/<draft>
401 401 401 401 401 200  GET /api/admin/log
"#;

struct Row {
    statuses: Vec<u16>,
    method: &'static str,
    path: &'static str,
    body: &'static str,
}

/// The callers, and the rows.
fn table() -> (Vec<&'static str>, Vec<Row>) {
    let mut lines = TABLE.lines().filter(|line| !line.is_empty());
    let callers = lines.next().unwrap().split(' ').collect();
    let row = |line: &'static str| {
        let (statuses, request) = line.split_once("  ").unwrap();
        let mut parts = request.splitn(3, ' ');
        let [method, path, body] = [(); 3].map(|()| parts.next().unwrap_or_default());
        Row {
            statuses: statuses.split(' ').map(|it| it.parse().unwrap()).collect(),
            method,
            path,
            body,
        }
    };
    (callers, lines.map(row).collect())
}

#[tokio::test]
async fn the_table_has_every_route() {
    let pattern = |method: &str, path: &str| {
        let parts = path.split('?').next().unwrap().split('/');
        let parts: Vec<_> =
            parts.map(|it| if it.starts_with(['<', '{']) { "*" } else { it }).collect();
        format!("{} {}", method.to_uppercase(), parts.join("/"))
    };
    let document = Server::start().await.get("/api/openapi.json").await.expect(200);
    let routes = document["paths"].as_object().unwrap().iter().flat_map(|(path, operations)| {
        operations.as_object().unwrap().keys().map(|method| pattern(method, path))
    });
    let routes = BTreeSet::from_iter(routes);
    let listed = BTreeSet::from_iter(table().1.iter().map(|row| pattern(row.method, row.path)));
    assert_eq!(&routes ^ &listed, [].into(), "these are not both routes and rows");
}

#[tokio::test]
async fn each_caller_gets_what_the_table_says() {
    let (server, (callers, rows)) = (Server::start().await, table());
    server.upload("level", &file()).await;
    let cells =
        rows.iter().flat_map(|row| callers.iter().zip(&row.statuses).map(move |it| (row, it)));
    let check = async |(row, (caller, expected)): (&Row, (&&str, &u16))| {
        let Reply { status, text, .. } = Scene::new(&server, caller).await.ask(row).await;
        let Row { method, path, .. } = row;
        (status != *expected).then(|| format!("{caller}, {method} {path}: {status} {text:.200}"))
    };
    let faults: Vec<_> = stream::iter(cells).map(check).buffered(8).collect().await;
    let faults = Vec::from_iter(faults.into_iter().flatten());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn file() -> String {
    format!("# spoiler: Go right\n{}", titled("Cave"))
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

/// An owner with a game, and a caller.
struct Scene<'a> {
    server: &'a Server,
    caller: &'a str,
    owner: Api,
    seat: Seat,
    /// The owner, while he is in his room.
    sitting: Option<Client>,
    /// The path of his latest contest.
    contest: String,
}

impl<'a> Scene<'a> {
    async fn new(server: &'a Server, caller: &'a str) -> Self {
        let owner = server.profile("Owner").await;
        let seat = owner.seat(json!({"level": "level"})).await;
        Self { server, caller, owner, seat, sitting: None, contest: String::new() }
    }

    /// The caller's bearer token, and what he gives as a session's ID.
    async fn credentials(&self) -> (Option<String>, String) {
        let Seat { id, room, .. } = self.seat.clone();
        match self.caller {
            "stranger" => (None, room),
            "owner" => (Some(self.owner.key().into()), id),
            "other" => (Some(self.server.profile("Other").await.key().into()), room),
            "session" => (Some(id.clone()), id),
            "admin" => (Some(TOKEN.into()), room),
            _ => {
                let banned = self.server.profile("Banned").await;
                let seat = banned.seat(json!({"level": "level"})).await;
                let person = format!("/api/admin/person?profile={}", banned.profile_id());
                self.server.admin("PATCH", &person, json!({"banned": true})).await.expect(204);
                (Some(banned.key().into()), seat.id)
            }
        }
    }

    async fn ask(mut self, row: &Row) -> Reply {
        let (token, session) = self.credentials().await;
        let path = self.filled(&row.path.replace("<session>", &session)).await;
        let request = self.server.request(row.method, &path);
        let request = match row.body {
            "FILE" => request.body(file()),
            "FORM" => {
                request.multipart(Form::new().part("file", Part::text(file()).file_name("a")))
            }
            body => request.body(self.filled(body).await),
        };
        Reply::of(token.iter().fold(request, |request, token| request.bearer_auth(token))).await
    }

    async fn filled(&mut self, template: &str) -> String {
        let mut parts = template.split(['<', '>']);
        let mut filled = parts.next().unwrap().to_owned();
        while let (Some(thing), Some(rest)) = (parts.next(), parts.next()) {
            filled = filled + &self.make(thing).await + rest;
        }
        filled
    }

    async fn make(&mut self, thing: &str) -> String {
        let (server, owner, seat) = (self.server, &self.owner, &self.seat);
        match thing {
            "pack" => "osadnik".into(),
            "date" => "2026-12-01".into(),
            "profile" => owner.profile_id().into(),
            "known-session" => seat.id.clone(),
            "invite" => seat.invite.clone(),
            "save" => server.save(seat).await,
            "draft" => owner.draft(&file()).await,
            "replay" => owner.finish(json!({"level": "level"}), "r").await,
            "win" => owner.finish(json!({"draft": owner.draft(&file()).await}), "r").await,
            "waiting" => owner.submit(&file()).await,
            "device" => text(&owner.get("/api/me/devices").await.json[0]["id"]),
            "code" => text(&owner.send("POST", "/api/me/pairings", "").await.json["code"]),
            "level" => text(&server.upload(owner.profile_id(), &file()).await["name"]),
            "room" => {
                self.sitting = Some(server.sit(seat).await);
                seat.room.clone()
            }
            "guest" => {
                server.seat(json!({"invite": seat.invite})).await;
                "2".into()
            }
            "published" => {
                let id = owner.submit(&file()).await;
                server.admin("POST", &format!("/api/shelf/{id}/approve"), "").await.expect(204);
                id
            }
            "document" => {
                owner.send("PUT", "/api/me/documents/cave?stamp=1", "{}").await.expect(204);
                "cave".into()
            }
            "drawing" => {
                let read = server.send("POST", "/api/sketch", file()).await.expect(200);
                json!({"game": read["game"], "text": read["text"], "sketch": read["sketch"]})
                    .to_string()
            }
            "contest" => {
                let wish = json!({"levels": [{"name": "level"}], "seconds": 60});
                self.open_contest("/api/contests", wish).await
            }
            "entrant" => self.enter().await,
            "race" => self.open_contest("/api/races", json!({})).await,
            "run-race" => {
                let code = self.open_contest("/api/races", json!({})).await;
                self.enter().await;
                let end = "UPDATE contests SET starts_ms = 1, ends_ms = 2, revision = revision + 1";
                self.server.execute(&format!("{end} WHERE code = '{code}'")).await;
                code
            }
            _ => panic!("nothing makes a <{thing}>"),
        }
    }

    async fn open_contest(&mut self, route: &str, wish: Value) -> String {
        let code = text(&self.owner.send("POST", route, wish).await.expect(201)["code"]);
        self.contest = format!("/api/contests/{code}");
        code
    }

    /// Gives the ID of a new entrant.
    async fn enter(&self) -> String {
        let (pupil, path) =
            (self.server.profile("Pupil").await, format!("{}/entrants", self.contest));
        text(&pupil.send("POST", &path, "").await.expect(201)["you"]["id"])
    }
}
