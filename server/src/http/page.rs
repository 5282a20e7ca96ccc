//! What the server writes into the client's page: the site's settings, and the preview of a link.

use super::{Site, error::Answer};
use crate::{
    features::{
        daily,
        previews::{self, Language, Linked, Preview},
    },
    resources::Use,
};
use axum::{
    extract::{Path, State},
    http::{HeaderMap, Uri, header},
    response::IntoResponse,
};
use clap::ValueEnum;
use percent_encoding::percent_decode_str;
use serde_json::json;
use std::time::Duration;
use tokio::time::timeout;

/// The page goes out without a preview, rather than wait longer for the database.
const PREVIEW_TIME: Duration = Duration::from_secs(1);

/// How this server presents itself.
#[derive(Clone, Debug, clap::Args)]
pub struct Presentation {
    /// The name on every page, in the previews of links, and on a phone's home screen
    #[arg(long, env = "PLANSZA_SITE_NAME", value_name = "NAME", default_value = "Plansza", value_parser = site_name)]
    pub site_name: String,
    /// The address at which visitors reach the server, for the pictures of links [default: from each request's Host]
    #[arg(long, env = "PLANSZA_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    pub public_url: Option<String>,
}

fn site_name(text: &str) -> Result<String, &'static str> {
    let name = crate::level::visible(text);
    (1..=60).contains(&name.chars().count()).then_some(name).ok_or("give 1 to 60 characters")
}

fn public_url(text: &str) -> Result<String, &'static str> {
    let is_absolute = |url: Uri| matches!(url.scheme_str(), Some("http" | "https"));
    let url = text.trim().trim_end_matches('/');
    let example = "give a whole address, such as https://games.example.org/plansza";
    url.parse().is_ok_and(is_absolute).then(|| url.into()).ok_or(example)
}

impl Presentation {
    /// With no slash at the end. A preview's picture needs a whole address.
    fn url(&self, headers: &HeaderMap) -> String {
        let header = |name| headers.get(name).and_then(|value| value.to_str().ok());
        let scheme = header("x-forwarded-proto").filter(|it| *it == "https").unwrap_or("http");
        let from_request = || format!("{scheme}://{}", header("host").unwrap_or_default());
        self.public_url.clone().unwrap_or_else(from_request)
    }
}

/// What takes the place of the page's `<title>`.
pub(super) async fn head(site: &Site, uri: &Uri, headers: &HeaderMap) -> String {
    let name = &site.presentation.site_name;
    let mut tags = vec![("og:site_name", name.clone()), ("og:type", "website".into())];
    let title = match preview(site, uri, headers).await {
        Some(Preview { title, description, version }) => {
            tags.extend([
                ("og:title", title.clone()),
                ("og:description", description),
                ("og:image", format!("{}/pictures/{version}.png", site.presentation.url(headers))),
                ("twitter:card", "summary_large_image".into()),
            ]);
            format!("{title} · {name}")
        }
        None => {
            let icon = format!("{}/icon-512.png", site.presentation.url(headers));
            tags.extend([("og:title", name.clone()), ("og:image", icon)]);
            name.clone()
        }
    };
    tags.push(("application-name", name.clone()));
    let shelf = site.node.limits.shelf.to_possible_value();
    tags.extend(shelf.map(|mode| ("plansza-shelf", mode.get_name().into())));
    let tags = tags.into_iter().map(|(key, value)| {
        let attribute = if key.starts_with("og:") { "property" } else { "name" };
        format!("\n    <meta {attribute}=\"{key}\" content=\"{}\">", escaped(&value))
    });
    format!("<title>{}</title>{}", escaped(&title), String::from_iter(tags))
}

async fn preview(site: &Site, uri: &Uri, headers: &HeaderMap) -> Option<Preview> {
    let parts = uri.path().split('/').skip(1).map(|it| percent_decode_str(it).decode_utf8_lossy());
    let parts: Vec<_> = parts.collect();
    let linked = match parts.iter().map(|part| &**part).collect::<Vec<_>>()[..] {
        ["level", pack, name] => Linked::Level { pack, name },
        ["daily", date] => Linked::Level { pack: daily::PACK, name: date },
        ["pack", name] => Linked::Pack(name),
        ["draft", id] => Linked::Draft(id),
        ["replay", id] => Linked::Replay(id),
        ["join", invite] => Linked::Invite(invite),
        ["watch", room] => Linked::Room(room),
        _ => return None,
    };
    let wanted = headers.get(header::ACCEPT_LANGUAGE).map_or(&[][..], |value| value.as_bytes());
    let language = if wanted.starts_with(b"pl") { Language::Polish } else { Language::English };
    timeout(PREVIEW_TIME, previews::preview(&site.node, linked, language)).await.ok()?.ok()?
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub(super) async fn picture(
    State(Site { node, .. }): State<Site>,
    Path(file): Path<String>,
) -> Answer<impl IntoResponse> {
    let picture = previews::picture(&node, file.trim_end_matches(".png")).await?;
    // The cache may let go of it while it is being sent.
    let picture = node.resources.memory.take(picture.len(), Use::Bulk)?.kept_by(picture);
    let headers =
        [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "public, max-age=86400")];
    Ok((headers, picture))
}

/// Its addresses are relative, so any sub-path works.
pub(super) async fn manifest(State(Site { presentation, .. }): State<Site>) -> impl IntoResponse {
    let icon = |size| json!({"src": format!("icon-{size}.png"), "sizes": format!("{size}x{size}"), "type": "image/png"});
    let manifest = json!({
        "name": presentation.site_name,
        "short_name": presentation.site_name,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#fbf1dc",
        "theme_color": "#fbf1dc",
        "icons": [icon(192), icon(512), {"src": "icon.svg", "sizes": "any", "type": "image/svg+xml"}],
    });
    ([(header::CONTENT_TYPE, "application/manifest+json")], manifest.to_string())
}
