//! What an author does to get a level onto the shelf.

use super::{Api, Reply, level};
use reqwest::multipart::{Form, Part};
use serde_json::{Value, json};

/// One step to the right wins it.
pub fn titled(title: &str) -> String {
    format!("# title: {title}\n{}", level(&["!E", "MM"], ""))
}

impl Api {
    pub async fn draft(&self, file: &str) -> String {
        let form = Form::new().part("file", Part::text(file.to_owned()).file_name("mine.txt"));
        let draft =
            Reply::of(self.signed(self.request("POST", "/api/drafts")).multipart(form)).await;
        draft.expect(201)["id"].as_str().unwrap().into()
    }

    /// Starts a game, and gives the replay of the end that these moves lead to.
    pub async fn finish(&self, wish: Value, line: &str) -> String {
        let (_, mut player) = self.start_game(wish).await;
        player.play_line(line).await["result"]["replay"].as_str().unwrap().into()
    }

    /// Wins the file with one step to the right, submits it, and gives the level's ID.
    pub async fn submit(&self, file: &str) -> String {
        let replay = self.finish(json!({"draft": self.draft(file).await}), "r").await;
        let submitted = self.send("POST", "/api/shelf", json!({"replay": replay})).await;
        submitted.expect(201)["id"].as_str().unwrap().into()
    }

    /// The titles on a page of the shelf.
    pub async fn shelf(&self, query: &str) -> Vec<String> {
        let page = self.get(&format!("/api/shelf?{query}")).await.expect(200);
        let levels = page["levels"].as_array().unwrap().iter();
        levels.map(|level| level["title"].as_str().unwrap().into()).collect()
    }
}
