//! Which profile a request is for: by its key in `Authorization`, or by the browser's cookie.
//!
//! Invariant: a request that a page of another origin has made can't change anything with the
//! cookie, and can't set it. `SameSite` alone does not ensure that, because another port of the
//! same host is the same site.

use super::{
    Site,
    error::{Answer, HttpError},
};
use crate::features::profiles::{self, Profile, devices};
use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, HeaderName, StatusCode, header, request::Parts},
    response::AppendHeaders,
};
use cookie::{Cookie, SameSite, time::Duration};
use plansza_engine::reason;

/// Our client sends it, with its page's scheme. A page of another origin can't add a header without
/// the server's consent, which this server never gives.
const PAGE_HEADER: &str = "plansza-page";
/// The most that browsers allow. Each visit starts it again.
const COOKIE_LASTS: Duration = Duration::days(400);

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// Browsers send `Sec-Fetch-Site` only over TLS and to localhost, but always an `Origin` with a
/// request that may change something. A proxy may have replaced `Host`.
fn is_from_another_origin(headers: &HeaderMap) -> bool {
    match (text(headers, "sec-fetch-site"), text(headers, "origin")) {
        (Some(site), _) => !matches!(site, "same-origin" | "none"),
        _ if headers.contains_key(PAGE_HEADER) => false,
        (None, Some(origin)) => {
            origin.split_once("://").is_none_or(|(_, host)| Some(host) != text(headers, "host"))
        }
        (None, None) => false,
    }
}

pub(super) fn no_profile() -> HttpError {
    let reason = reason!("no-profile", "this needs the key of a profile");
    HttpError::new(StatusCode::UNAUTHORIZED, reason)
}

/// What a request says of its sender. Nothing has been looked up yet.
pub(super) struct Credentials {
    /// Any other kind of `Authorization` is ignored: it may be the admin token, or a proxy's.
    pub bearer: Option<String>,
    /// Nothing, in a request from another origin.
    pub cookie: Option<String>,
    pub device_name: String,
    is_foreign: bool,
    is_tls: bool,
    cookie_name: String,
}

impl FromRequestParts<Site> for Credentials {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, site: &Site) -> Answer<Self> {
        let (headers, cookie_name) = (&request.headers, site.guard.cookie_name.clone());
        let bearer = text(headers, "authorization").and_then(|value| value.split_once(' '));
        let bearer = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let bearer = bearer.map(|(_, key)| key.trim().to_owned()).filter(|it| devices::is_key(it));
        // Another program on this host may have set cookies with any bytes in them.
        let lines = headers.get_all(header::COOKIE).iter();
        let lines = lines.map(|line| String::from_utf8_lossy(line.as_bytes()).into_owned());
        let cookie =
            lines.flat_map(Cookie::split_parse).flatten().find(|it| it.name() == cookie_name);
        let is_foreign = is_from_another_origin(headers);
        let schemes = [PAGE_HEADER, "origin", "x-forwarded-proto"].map(|name| text(headers, name));
        Ok(Self {
            bearer,
            cookie: cookie.filter(|_| !is_foreign).map(|it| it.value().into()),
            device_name: devices::name_of(text(headers, "user-agent").unwrap_or_default()),
            is_foreign,
            is_tls: schemes.iter().flatten().any(|it| it.starts_with("https")),
            cookie_name,
        })
    }
}

pub(super) type SetCookie = AppendHeaders<Option<(HeaderName, String)>>;

impl Credentials {
    /// A wrong key in `Authorization` is an error. A cookie that no longer works counts as none.
    pub async fn profile(&self, site: &Site) -> Answer<Option<Profile>> {
        match &self.bearer {
            Some(key) => {
                Ok(Some(devices::profile_of(&site.node, key).await?.ok_or_else(no_profile)?))
            }
            None => self.profile_of_cookie(site).await,
        }
    }

    pub async fn profile_of_cookie(&self, site: &Site) -> Answer<Option<Profile>> {
        let Some(key) = &self.cookie else { return Ok(None) };
        Ok(devices::profile_of(&site.node, key).await?)
    }

    pub async fn required_profile(&self, site: &Site) -> Answer<Profile> {
        if self.bearer.is_none() {
            self.require_own_origin()?;
        }
        self.profile(site).await?.ok_or_else(no_profile)
    }

    pub fn require_own_origin(&self) -> Answer<()> {
        if !self.is_foreign {
            return Ok(());
        }
        let reason = reason!("other-site", "a page of another site can't act for a profile");
        Err(HttpError::new(StatusCode::FORBIDDEN, reason))
    }

    /// The header that stores this key in the browser; an empty key deletes the cookie.
    ///
    /// Only a route directly under `/api` may send it. The cookie names no path, so the browser
    /// takes the route's folder. That is `/api` under any sub-path, which the server need not know.
    pub fn set_cookie(&self, key: Option<&str>) -> SetCookie {
        let cookie = |key: &str| {
            let cookie = Cookie::build((&self.cookie_name, key)).http_only(true);
            let lasts = if key.is_empty() { Duration::ZERO } else { COOKIE_LASTS };
            let cookie = cookie.same_site(SameSite::Lax).secure(self.is_tls).max_age(lasts);
            (header::SET_COOKIE, cookie.to_string())
        };
        AppendHeaders(key.filter(|_| !self.is_foreign).map(cookie))
    }
}

/// For a route that anyone may use. The profile may be banned.
pub struct Viewer(pub Option<Profile>);

impl FromRequestParts<Site> for Viewer {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, site: &Site) -> Answer<Self> {
        Ok(Self(Credentials::from_request_parts(request, site).await?.profile(site).await?))
    }
}

impl Viewer {
    /// For a route that makes something, which a banned profile may not.
    pub fn unless_banned(self) -> Answer<Option<Profile>> {
        match self.0 {
            Some(Profile { banned: true, .. }) => Err(profiles::banned().into()),
            profile => Ok(profile),
        }
    }
}

/// For what even a banned profile may do with its own data.
pub struct Owner(pub Profile);

impl FromRequestParts<Site> for Owner {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, site: &Site) -> Answer<Self> {
        let credentials = Credentials::from_request_parts(request, site).await?;
        Ok(Self(credentials.required_profile(site).await?))
    }
}

/// A route that takes this needs a profile that is not banned.
impl FromRequestParts<Site> for Profile {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, site: &Site) -> Answer<Self> {
        let Owner(profile) = Owner::from_request_parts(request, site).await?;
        if profile.banned { Err(profiles::banned().into()) } else { Ok(profile) }
    }
}
