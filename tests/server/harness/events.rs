use super::{Api, PATIENCE};
use serde_json::Value;
use tokio::time::timeout;

/// A stream of server-sent events.
pub struct Events {
    response: reqwest::Response,
    unread: Vec<u8>,
}

impl Api {
    pub async fn events(&self, path: &str) -> Events {
        // A stream lasts longer than any other answer may take.
        let request = self.request("GET", path).timeout(2 * PATIENCE);
        let response = request.bearer_auth(self.key()).send().await.unwrap();
        assert_eq!(response.status(), 200);
        Events { response, unread: Vec::new() }
    }
}

impl Events {
    /// The JSON of the next event that is not a pulse, or nothing once the stream has ended.
    pub async fn next_text(&mut self) -> Option<String> {
        loop {
            let text = String::from_utf8_lossy(&self.unread);
            let Some((event, _)) = text.split_once("\n\n") else {
                let chunk = timeout(PATIENCE, self.response.chunk()).await.expect("no event came");
                self.unread.extend(chunk.ok()??);
                continue;
            };
            let (data, length) = (event.strip_prefix("data: ").map(String::from), event.len());
            self.unread.drain(..length + 2);
            if data.is_some() {
                return data;
            }
        }
    }

    pub async fn until(&mut self, holds: impl Fn(&Value) -> bool) -> Value {
        loop {
            let event = serde_json::from_str(&self.next_text().await.expect("no such event came"));
            if let Some(event) = event.ok().filter(&holds) {
                return event;
            }
        }
    }
}
