//! What a stranger can do with a profile, a year in the wild or a contest.

use super::{Stranger, frame_outcome, outcome};
use crate::{hall, harness::*};
use futures_util::future::join_all;
use rand::{
    SeedableRng,
    distr::{Alphanumeric, SampleString},
    rngs::StdRng,
};
use serde_json::json;

pub(super) const NUISANCES: [&str; 8] =
    ["wins", "documents", "exports", "erasures", "years", "plans", "pictures", "standings"];

/// What he has made before the players come.
pub(super) struct Prepared {
    profile: Api,
    /// The largest document, which does not compress.
    document: bytes::Bytes,
    contest: String,
}

pub(super) async fn prepare(server: &Server, nuisance: &str) -> Prepared {
    let letters = Alphanumeric.sample_string(&mut StdRng::seed_from_u64(1), (16 << 20) - 2);
    let (profile, document) = (server.profile("Stranger").await, format!("\"{letters}\""));
    let mut contest = String::new();
    if nuisance == "wins" {
        remember_daily_puzzles(&profile).await;
    }
    if nuisance == "exports" {
        for id in 1..=2 {
            let path = format!("/api/me/documents/{id}?stamp=a");
            profile.send("PUT", &path, &document).await.expect(204);
        }
    }
    if nuisance == "standings" {
        let levels = server.get("/api/levels?pack=zbieracz-puzzles").await.expect(200);
        let levels = levels.as_array().unwrap()[..20].iter();
        let levels: Vec<_> =
            levels.map(|it| json!({"pack": it["pack"], "name": it["name"]})).collect();
        let wish = json!({"levels": levels, "seconds": 600});
        let made = profile.send("POST", "/api/contests", wish).await.expect(201);
        contest = format!("/api/contests/{}", made["code"].as_str().unwrap());
        // One address can't enter many more within a minute.
        for number in 0..850 {
            let entrant = server.profile(&format!("Entrant {number}")).await;
            entrant.send("POST", &format!("{contest}/entrants"), "").await.expect(201);
        }
        profile
            .send("POST", &format!("{contest}/start"), json!({"countdown": 0}))
            .await
            .expect(200);
    }
    Prepared { profile, document: document.into(), contest }
}

/// Nothing proves a remembered win, so he gets the longest list of wins without a move.
async fn remember_daily_puzzles(profile: &Api) {
    for (year, month) in (2001..2016).flat_map(|year| (1..=12).map(move |month| (year, month))) {
        let mut bests = Vec::new();
        for name in (1..=28).map(|day| format!("{year}-{month:02}-{day:02}")) {
            profile.get(&format!("/api/daily/{name}")).await.expect(200);
            bests.push(json!({"pack": "zbieracz-daily", "name": name, "version": 1, "turns": 9}));
        }
        profile.send("POST", "/api/me/adoptions", json!({"bests": bests})).await.expect(200);
    }
}

impl Stranger<'_> {
    pub(super) async fn bother_as_a_person(&self, nuisance: &str, prepared: Prepared) {
        let (server, Prepared { profile, document, contest }) = (self.server, prepared);
        match nuisance {
            "wins" => {
                let to_me = |method| profile.signed(profile.request(method, "/api/me"));
                let switch = || json!({"bot": self.next_number().is_multiple_of(2)}).to_string();
                tokio::join!(
                    self.send(100, || to_me("GET")),
                    self.send(2, || to_me("PATCH").body(switch()))
                );
            }
            "documents" => {
                let path = "/api/me/documents/1?stamp=a";
                let put = || profile.signed(profile.request("PUT", path)).body(document.clone());
                self.send(4, put).await;
            }
            "exports" => {
                self.send(24, || profile.signed(profile.request("GET", "/api/me/export"))).await;
            }
            "erasures" => {
                let come_and_go = async || {
                    let made = server.send("POST", "/api/profiles", "{}").await;
                    let Some(_) = made.json.get("key") else { return outcome(&made) };
                    outcome(&server.with_key(&made.json).send("DELETE", "/api/me", "").await)
                };
                self.repeat(24, come_and_go).await;
            }
            "years" => {
                let wish = || json!({"year": {"seed": self.next_number()}}).to_string();
                self.send(24, || server.request("POST", "/api/sessions").body(wish())).await;
            }
            "plans" => {
                let ask = async |_| {
                    let (_, mut settler) = server.start_game(json!({"year": {"seed": 1}})).await;
                    let at = settler.view["you"]["at"].take();
                    let corner = |by| [0, 1].map(|axis| at[axis].as_i64().unwrap() + by);
                    let order = json!({"task": "build", "kind": "wall", "from": corner(-5), "to": corner(5)});
                    let mut pace = tokio::time::interval(std::time::Duration::from_millis(20));
                    while self.is_busy.get() {
                        pace.tick().await;
                        settler.send(json!({"type": "plan", "order": order})).await;
                        self.count(async || frame_outcome(settler.try_next().await)).await;
                        settler.heard.clear();
                    }
                };
                join_all((0..300).map(ask)).await;
            }
            "pictures" => {
                let draw = async || {
                    let file = format!("# {}\n{}", self.next_number(), hall(50, 30));
                    let draft = server.post_files("/api/drafts", &[("a", &file)]).await;
                    let Some(id) = draft.json["id"].as_str() else { return outcome(&draft) };
                    let page = server.get(&format!("/draft/{id}")).await.text;
                    let Some((_, rest)) = page.split_once("/pictures/") else {
                        return "no preview".into();
                    };
                    let path = format!("/pictures/{}", rest.split('"').next().unwrap());
                    outcome(&server.get(&path).await)
                };
                self.repeat(24, draw).await;
            }
            _ => {
                let (csv, read) =
                    (format!("{contest}/results.csv"), |path| profile.request("GET", path));
                tokio::join!(
                    self.send(100, || profile.signed(read(&contest))),
                    self.send(100, || profile.signed(read(&csv)))
                );
            }
        }
    }
}
