use super::{Client, PATIENCE, TOKEN};
use reqwest::{
    Method, RequestBuilder,
    header::HeaderMap,
    multipart::{Form, Part},
};
use serde::Deserialize;
use serde_json::{Value, json};

/// The HTTP routes at one address: a server's, or a proxy's.
#[derive(Clone)]
pub struct Api {
    pub url: String,
    http: reqwest::Client,
    /// The ID and key of the profile that it acts for.
    profile: Option<(String, String)>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    /// Null if the body is not JSON.
    pub json: Value,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Seat {
    pub id: String,
    pub room: String,
    /// Empty in a contest.
    #[serde(default)]
    pub invite: String,
}

impl Reply {
    pub async fn of(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let is_endless = headers.get("content-type").is_some_and(|it| it == "text/event-stream");
        let text = if is_endless { String::new() } else { response.text().await.unwrap() };
        Self { status, headers, json: serde_json::from_str(&text).unwrap_or_default(), text }
    }

    #[track_caller]
    pub fn expect(self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        self.json
    }

    #[track_caller]
    pub fn expect_error(self, status: u16, code: &str) -> Value {
        assert_eq!(
            (self.status, self.json["code"].as_str()),
            (status, Some(code)),
            "{}",
            self.text
        );
        assert_eq!(self.headers["content-type"], "application/problem+json");
        self.json
    }

    #[track_caller]
    pub fn seat(self) -> Seat {
        serde_json::from_value(self.expect(201)).unwrap()
    }
}

impl Api {
    pub fn new(url: &str) -> Self {
        // No connection is kept, since servers are killed between requests.
        let http =
            reqwest::Client::builder().no_proxy().pool_max_idle_per_host(0).timeout(PATIENCE);
        Self { url: url.into(), http: http.build().unwrap(), profile: None }
    }

    /// Makes a profile, and gives the same routes as they are with its key.
    pub async fn profile(&self, nickname: &str) -> Self {
        let made = self.send("POST", "/api/profiles", json!({"nickname": nickname})).await;
        self.with_key(&made.expect(201))
    }

    /// `answer` has a profile's `id` and a device's `key`.
    pub fn with_key(&self, answer: &Value) -> Self {
        let [id, key] = ["id", "key"].map(|name| answer[name].as_str().unwrap().to_owned());
        Self { profile: Some((id, key)), ..self.clone() }
    }

    pub fn profile_id(&self) -> &str {
        &self.profile.as_ref().unwrap().0
    }

    pub fn key(&self) -> &str {
        &self.profile.as_ref().unwrap().1
    }

    /// The host and port.
    pub fn address(&self) -> &str {
        self.url.trim_start_matches("http://")
    }

    pub fn request(&self, method: &str, path: &str) -> RequestBuilder {
        self.http
            .request(Method::from_bytes(method.as_bytes()).unwrap(), format!("{}{path}", self.url))
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "").await
    }

    pub async fn send(&self, method: &str, path: &str, body: impl ToString) -> Reply {
        Reply::of(self.signed(self.request(method, path).body(body.to_string()))).await
    }

    /// The request with the profile's key, if this acts for one.
    pub fn signed(&self, request: RequestBuilder) -> RequestBuilder {
        match &self.profile {
            Some((_, key)) => request.bearer_auth(key),
            None => request,
        }
    }

    pub async fn admin(&self, method: &str, path: &str, body: impl ToString) -> Reply {
        Reply::of(self.request(method, path).bearer_auth(TOKEN).body(body.to_string())).await
    }

    /// Posts `(name, content)` pairs as a form, with the admin token.
    pub async fn post_files(&self, path: &str, files: &[(&str, &str)]) -> Reply {
        let add = |form: Form, (name, text): &(&str, &str)| {
            form.part("file", Part::text(text.to_string()).file_name(name.to_string()))
        };
        Reply::of(
            self.request("POST", path)
                .bearer_auth(TOKEN)
                .multipart(files.iter().fold(Form::new(), add)),
        )
        .await
    }

    /// Publishes a level in the default pack.
    pub async fn upload(&self, name: &str, level: &str) -> Value {
        let reply = self.admin("PUT", &format!("/api/levels/{name}"), level).await;
        assert!(matches!(reply.status, 200 | 201), "{}", reply.text);
        reply.json
    }

    pub async fn seat(&self, wish: Value) -> Seat {
        self.send("POST", "/api/sessions", wish).await.seat()
    }

    pub async fn session(&self, seat: &Seat) -> Value {
        self.get(&format!("/api/sessions/{}", seat.id)).await.expect(200)
    }

    pub async fn save(&self, seat: &Seat) -> String {
        let reply = self.get(&format!("/api/sessions/{}/save", seat.id)).await;
        assert_eq!(reply.status, 200, "{}", reply.text);
        reply.text
    }

    /// Publishes a level as `level`, starts a game on it and sits down.
    pub async fn play(&self, level: &str) -> (Seat, Client) {
        self.upload("level", level).await;
        self.start_game(json!({"level": "level"})).await
    }

    pub async fn start_game(&self, wish: Value) -> (Seat, Client) {
        let seat = self.seat(wish).await;
        let client = self.sit(&seat).await;
        (seat, client)
    }

    /// Starts a game on `level`, and plays a line that wins it.
    pub async fn win(&self, nickname: &str, line: &str) -> (Seat, Value) {
        let wish = json!({"level": "level", "nickname": nickname});
        let (seat, mut client) = self.start_game(wish).await;
        let result = client.play_line(line).await["result"].take();
        assert!(result.is_object(), "{line} did not end the level");
        (seat, result)
    }

    pub async fn me(&self) -> Value {
        self.get("/api/me").await.expect(200)
    }

    pub async fn join(&self, host: &Seat, nickname: &str) -> (Seat, Client) {
        self.start_game(json!({"invite": host.invite, "nickname": nickname})).await
    }

    pub async fn sit(&self, seat: &Seat) -> Client {
        self.hello(&seat.room, json!({"session": seat.id})).await.unwrap()
    }

    pub async fn watch(&self, seat: &Seat) -> Client {
        self.hello(&seat.room, json!({})).await.unwrap()
    }

    /// Says hello with these keys, and gives a client that has its view, or else the error's code.
    pub async fn hello(&self, room: &str, mut keys: Value) -> Result<Client, String> {
        let mut client = self.connect(room).await.ok_or("no connection")?;
        keys["type"] = "hello".into();
        client.send(keys).await;
        match client.try_next().await {
            Some(view) if view["type"] == "view" => Ok(client),
            Some(error) => Err(error["code"].as_str().unwrap().into()),
            None => Err("no answer".into()),
        }
    }

    /// A socket on which nothing has been said.
    pub async fn connect(&self, room: &str) -> Option<Client> {
        Client::connect(&format!("ws://{}/ws/{room}", self.address())).await
    }

    /// The value of a metric that has no labels.
    pub async fn metric(&self, name: &str) -> f64 {
        let text = self.admin("GET", "/metrics", "").await.text;
        text.lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok())
            .unwrap_or(0.0)
    }
}
