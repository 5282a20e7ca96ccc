//! Who sent a request, and whether it is allowed: addresses, rate limits and the admin token.

use super::{
    Site,
    body::MAX_FILES_BYTES,
    error::{Answer, HttpError},
};
use crate::{
    features::admin_token,
    limits::Limits,
    resources::{Caller, Use},
};
use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, StatusCode, header, request::Parts},
};
use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, clock::Clock};
use ipnet::IpNet;
use plansza_engine::reason;
use quick_cache::sync::Cache;
use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
    net::{IpAddr, SocketAddr},
    num::NonZeroU32,
    sync::{Mutex, MutexGuard},
    time::Instant,
};
use subtle::ConstantTimeEq;

/// A minute's. Otherwise a stranger could fill the disk through the log.
const LOGGED_REFUSALS: NonZeroU32 = NonZeroU32::new(300).unwrap();

/// How many changes to profiles an address may make for each session that it may start.
const PROFILE_CHANGES: NonZeroU32 = NonZeroU32::new(3).unwrap();

const WRONG_GUESSES_KEPT: usize = 10_000;

/// The address that a request came from, as far as the trusted proxies tell.
#[derive(Clone, Copy)]
pub struct Sender(pub IpAddr);

/// How often one address may do something.
pub struct RateLimit(DefaultKeyedRateLimiter<IpAddr>);

impl RateLimit {
    pub fn take(&self) -> Answer<()> {
        self.wait_until().map_or(Ok(()), |_| Err(too_many_requests()))
    }

    /// Counts one use by the current caller, or says when his next one is allowed.
    fn wait_until(&self) -> Option<Instant> {
        let Caller::Address(address) = Caller::current() else { return None };
        let refusal = self.0.check_key(&address).err()?;
        Some(Instant::now() + refusal.wait_time_from(self.0.clock().now()))
    }
}

/// How often one address may guess a secret wrongly.
pub struct Guesses {
    wrong: RateLimit,
    /// While an address is here, even a right guess fails, because otherwise guessing could go on.
    locked_out: Mutex<HashMap<Caller, Instant>>,
    /// Hashes of the latest wrong guesses, each with its caller.
    known_wrong: Cache<u64, ()>,
    hasher: RandomState,
}

impl Guesses {
    /// Call it after the guess has been checked, and before the caller is told how it went.
    pub fn count(&self, is_right: bool) -> Answer<()> {
        let (caller, mut locked_out) = (Caller::current(), self.locked_out());
        if locked_out.get(&caller).is_some_and(|until| *until > Instant::now()) {
            return Err(too_many_requests());
        }
        if !is_right && let Some(until) = self.wrong.wait_until() {
            locked_out.insert(caller, until);
            return Err(too_many_requests());
        }
        Ok(())
    }

    /// As `count`, but a wrong guess that is repeated counts once. A whole class may have been given
    /// one wrong code, or may still have the page of a deleted contest open.
    pub fn count_once(&self, guess: &str, is_right: bool) -> Answer<()> {
        let key = self.hasher.hash_one((Caller::current(), guess));
        if is_right || self.known_wrong.get(&key).is_none() {
            self.count(is_right)?;
        }
        if !is_right {
            self.known_wrong.insert(key, ());
        }
        Ok(())
    }

    fn locked_out(&self) -> MutexGuard<'_, HashMap<Caller, Instant>> {
        self.locked_out.lock().expect("nothing panics while it counts")
    }
}

fn too_many_requests() -> HttpError {
    let reason = reason!("too-many-requests", "too many requests from this address; wait a moment");
    HttpError::new(StatusCode::TOO_MANY_REQUESTS, reason)
}

pub struct Guard {
    proxies: Vec<IpNet>,
    trusts_everyone: bool,
    /// The hash of `--admin-token`. Without one, the database has the hash.
    token_hash: Option<String>,
    pub sessions: RateLimit,
    uploads: RateLimit,
    pub solves: RateLimit,
    pub profiles: RateLimit,
    tokens: Guesses,
    pub codes: Guesses,
    /// Browsers share cookies among all the ports of a host, so each server has its own name.
    pub cookie_name: String,
    logged_refusals: DefaultDirectRateLimiter,
}

impl Guard {
    pub fn new(limits: &Limits, proxies: Vec<IpNet>, token: Option<&str>, site_id: &str) -> Self {
        let rate_limit =
            |count: NonZeroU32| RateLimit(DefaultKeyedRateLimiter::keyed(Quota::per_minute(count)));
        let guesses = |count| Guesses {
            wrong: rate_limit(count),
            locked_out: Mutex::default(),
            known_wrong: Cache::new(WRONG_GUESSES_KEPT),
            hasher: RandomState::new(),
        };
        Self {
            proxies,
            trusts_everyone: limits.no_rate_limits,
            token_hash: token.map(admin_token::hash),
            sessions: rate_limit(limits.sessions_per_minute),
            uploads: rate_limit(limits.uploads_per_minute),
            solves: rate_limit(limits.solves_per_minute),
            profiles: rate_limit(limits.sessions_per_minute.saturating_mul(PROFILE_CHANGES)),
            tokens: guesses(limits.wrong_tokens_per_minute),
            codes: guesses(limits.wrong_codes_per_minute),
            cookie_name: format!("plansza-{site_id}"),
            logged_refusals: DefaultDirectRateLimiter::direct(Quota::per_minute(LOGGED_REFUSALS)),
        }
    }

    fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies.iter().any(|proxy| proxy.contains(&address.to_canonical()))
    }

    /// Only an address that a trusted proxy has added is believed. Anyone could have written the
    /// rest.
    pub(super) fn sender(&self, peer: IpAddr, headers: &HeaderMap) -> Sender {
        let values = headers.get_all("x-forwarded-for").iter();
        let mut hops = values.flat_map(|value| value.to_str().unwrap_or_default().split(','));
        let mut address = peer;
        while self.is_proxy(address)
            && let Some(hop) = hops.next_back().and_then(read_hop)
        {
            address = hop;
        }
        Sender(address.to_canonical())
    }

    pub(super) fn caller(&self, Sender(address): Sender) -> Caller {
        if self.trusts_everyone { Caller::Trusted } else { Caller::at(address) }
    }

    /// A proxy opens connections for many people.
    pub(super) fn owner_of_connection(&self, peer: IpAddr) -> Caller {
        if self.is_proxy(peer) { Caller::Trusted } else { self.caller(Sender(peer)) }
    }

    pub(super) fn may_log_a_refusal(&self) -> bool {
        self.logged_refusals.check().is_ok()
    }

    pub fn forget_quiet_addresses(&self) {
        for limit in [&self.sessions, &self.uploads, &self.solves, &self.profiles] {
            limit.0.retain_recent();
        }
        for guesses in [&self.tokens, &self.codes] {
            guesses.wrong.0.retain_recent();
            guesses.locked_out().retain(|_, until| *until > Instant::now());
        }
    }
}

/// Some proxies add the port, and some put an IPv6 address in brackets.
fn read_hop(hop: &str) -> Option<IpAddr> {
    let with_port = hop.trim().parse().map(|socket: SocketAddr| socket.ip());
    with_port.or_else(|_| hop.trim().trim_matches(['[', ']']).parse()).ok()
}

/// A route that takes this stores its body. It is refused before the body is read, if it must be.
pub struct Upload;

impl FromRequestParts<Site> for Upload {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, site: &Site) -> Answer<Self> {
        site.guard.uploads.take()?;
        let length = request.headers.get(header::CONTENT_LENGTH);
        let length = length.and_then(|length| length.to_str().ok()?.parse().ok());
        // A body that is larger still is told so, once it is read.
        let length = length.filter(|length| *length <= MAX_FILES_BYTES).unwrap_or(0);
        site.node.resources.storage.check(length, Use::Bulk)?;
        Ok(Self)
    }
}

/// A route that takes this is for the bearer of the admin token.
pub struct Admin;

impl FromRequestParts<Site> for Admin {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, site: &Site) -> Answer<Self> {
        let wrong = || {
            HttpError::new(
                StatusCode::UNAUTHORIZED,
                reason!("wrong-token", "this needs the admin token"),
            )
        };
        let header = request.headers.get(header::AUTHORIZATION).ok_or_else(wrong)?;
        let header = String::from_utf8_lossy(header.as_bytes()).into_owned();
        let (_, token) = header
            .split_once(' ')
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .ok_or_else(wrong)?;
        let expected = match &site.guard.token_hash {
            Some(hash) => hash.clone(),
            None => admin_token::stored_hash(&site.node.store).await?.unwrap_or_default(),
        };
        let is_right = admin_token::hash(token).as_bytes().ct_eq(expected.as_bytes()).into();
        site.guard.tokens.count(is_right)?;
        if is_right {
            Caller::Trusted.pays_from_now_on();
            return Ok(Self);
        }
        let address = request.extensions.get().map(|Sender(address)| address.to_string());
        tracing::warn!(address, "a wrong admin token");
        Err(wrong())
    }
}

#[test]
fn the_sender_is_the_last_hop_that_no_trusted_proxy_has() {
    let guard = Guard::new(&Limits::default(), vec!["10.0.0.0/8".parse().unwrap()], None, "");
    for (peer, forwarded, sender) in [
        ("192.0.2.9", "192.0.2.1", "192.0.2.9"),
        ("10.0.0.1", "192.0.2.7, 192.0.2.1, 10.0.0.2", "192.0.2.1"),
        ("::ffff:10.0.0.1", "192.0.2.1:4711, 10.0.0.2:80", "192.0.2.1"),
        ("10.0.0.1", "[2001:db8::1]:4711", "2001:db8::1"),
        ("10.0.0.1", " [2001:db8::1]", "2001:db8::1"),
        ("10.0.0.1", "2001:db8::1", "2001:db8::1"),
        ("10.0.0.1", "192.0.2.7, unknown", "10.0.0.1"),
    ] {
        let header = ("x-forwarded-for".parse().unwrap(), forwarded.parse().unwrap());
        let found = guard.sender(peer.parse().unwrap(), &HeaderMap::from_iter([header]));
        assert_eq!(found.0.to_string(), sender, "{forwarded}");
    }
}
