//! The server under load, as a client sees it.

use crate::{
    games::GameKind,
    ids::{RoomId, SessionId},
};
use anyhow::{Context, Result, anyhow, bail, ensure};
use reqwest::{Client, RequestBuilder, Url};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::json;
use std::time::Duration;
use tokio::net::TcpStream;
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{self, protocol::WebSocketConfig},
};

/// How long the server may take to answer anything.
pub const PATIENCE: Duration = Duration::from_secs(30);

pub type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

pub struct Target {
    http: Client,
    url: Url,
    pub pack: String,
    pub level: String,
}

#[derive(Deserialize)]
pub struct Seat {
    pub id: SessionId,
    room: RoomId,
}

#[derive(Deserialize)]
struct Listed {
    pack: String,
    name: String,
    game: GameKind,
    builtin: bool,
}

#[derive(Deserialize)]
struct Problem {
    code: String,
    message: String,
}

/// The server's URL, ending in a slash, so that routes are found under a sub-path too.
pub fn address(text: &str) -> Result<Url> {
    let scheme = if text.contains("://") { "" } else { "http://" };
    let url = Url::parse(&format!("{scheme}{}/", text.trim_end_matches('/')))?;
    ensure!(
        url.scheme() == "http",
        "it must start with http://, so connect to the server itself, not to a proxy that ends TLS"
    );
    Ok(url)
}

/// Fails if this code says that a limit is reached, because the run would then measure only that
/// limit.
pub fn fail_on_limit(code: &str) -> Result<()> {
    let advice = match code {
        "too-fast" => "start it with --no-rate-limits, or give a --rate below its limit",
        "too-many-requests" => "start it with --no-rate-limits, or use fewer --rooms",
        "too-many-sockets" => "start it with --no-rate-limits, and --sockets for every room",
        _ => return Ok(()),
    };
    bail!("the server's limits are in the way ({code}): {advice}")
}

impl Target {
    pub async fn find(
        url: Url,
        game: GameKind,
        pack: Option<String>,
        level: Option<String>,
    ) -> Result<Self> {
        // The WebSockets ignore a proxy that is set in the environment, so the HTTP requests do
        // too.
        let http = Client::builder().no_proxy().timeout(PATIENCE).build()?;
        let (pack, level) = match level {
            Some(level) => (pack.unwrap_or("default".into()), level),
            None => {
                let levels: Vec<Listed> = ask(&url, http.get(url.join("api/levels")?)).await?;
                let in_pack = |level: &Listed| match &pack {
                    Some(pack) => level.pack.eq_ignore_ascii_case(pack),
                    None => level.builtin,
                };
                let first = levels.into_iter().find(|level| level.game == game && in_pack(level));
                let first = first.with_context(|| {
                    let place = pack.map_or("built in".into(), |pack| format!("in \"{pack}\""));
                    format!("the server has no level of {} {place}", game.name())
                })?;
                (first.pack, first.name)
            }
        };
        Ok(Self { http, url, pack, level })
    }

    pub async fn new_game(&self) -> Result<Seat> {
        let wish = json!({ "pack": self.pack, "level": self.level, "nickname": "bench" });
        ask(&self.url, self.http.post(self.url.join("api/sessions")?).json(&wish)).await
    }

    pub async fn connect(&self, seat: &Seat) -> tungstenite::Result<Socket> {
        let url = format!("{}ws/{}", self.url.as_str().replacen("http", "ws", 1), seat.room);
        // The usual buffers are 128 KiB each.
        let small = WebSocketConfig::default().read_buffer_size(2048).write_buffer_size(0);
        Ok(connect_async_with_config(url, Some(small), true).await?.0)
    }
}

async fn ask<T: DeserializeOwned>(server: &Url, request: RequestBuilder) -> Result<T> {
    let response = request.send().await.map_err(|error| {
        anyhow!("can't reach {server}: {}", anyhow::Error::from(error).root_cause())
    })?;
    let status = response.status();
    let strange = |_| anyhow!("{server} does not answer as Plansza does ({status})");
    if status.is_success() {
        return response.json().await.map_err(strange);
    }
    let Problem { code, message } = response.json().await.map_err(strange)?;
    fail_on_limit(&code)?;
    bail!("{server} says: {message}")
}
