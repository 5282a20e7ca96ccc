//! Who is asking, and whether he may: addresses, rate limits and the admin token.

use super::{
    Site,
    error::{Answer, HttpError},
};
use crate::{features::admin_token, limits::Limits};
use axum::{
    extract::FromRequestParts,
    http::{StatusCode, header, request::Parts},
};
use governor::{DefaultKeyedRateLimiter, Quota, clock::Clock};
use ipnet::IpNet;
use plansza_engine::reason;
use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    num::NonZeroU32,
    sync::{Arc, Mutex, MutexGuard},
    time::Instant,
};
use subtle::ConstantTimeEq;

/// The address that limits count by. For IPv6 it is the /64, since one host has all of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Caller(IpAddr);

impl FromRequestParts<Site> for Caller {
    type Rejection = StatusCode;

    async fn from_request_parts(request: &mut Parts, site: &Site) -> Result<Self, StatusCode> {
        let peer =
            request.extensions.get::<SocketAddr>().ok_or(StatusCode::INTERNAL_SERVER_ERROR)?;
        let headers = request.headers.get_all("x-forwarded-for").iter();
        let mut hops = headers.flat_map(|value| value.to_str().unwrap_or_default().split(','));
        // A trusted proxy is believed about the hop before it. Anyone could have written the rest.
        let mut address = peer.ip().to_canonical();
        while site.guard.proxies.iter().any(|proxy| proxy.contains(&address)) {
            let Some(hop) = hops.next_back().and_then(|hop| hop.trim().parse::<IpAddr>().ok())
            else {
                break;
            };
            address = hop.to_canonical();
        }
        Ok(Self(match address {
            IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
            v4 => v4,
        }))
    }
}

/// How often one address may do something.
pub struct RateLimit(Option<DefaultKeyedRateLimiter<Caller>>);

impl RateLimit {
    pub fn take(&self, caller: Caller) -> Answer<()> {
        self.wait_for(caller).map_or(Ok(()), |_| Err(too_many_requests()))
    }

    /// Counts one use, or says when the next one is allowed.
    fn wait_for(&self, caller: Caller) -> Option<Instant> {
        let limiter = self.0.as_ref()?;
        Some(
            Instant::now()
                + limiter.check_key(&caller).err()?.wait_time_from(limiter.clock().now()),
        )
    }
}

fn too_many_requests() -> HttpError {
    let reason = reason!("too-many-requests", "too many requests from this address; wait a moment");
    HttpError::new(StatusCode::TOO_MANY_REQUESTS, reason)
}

pub struct Guard {
    proxies: Vec<IpNet>,
    /// The hash of `--admin-token`. Without one, the database has the hash.
    token_hash: Option<String>,
    pub sessions: RateLimit,
    pub uploads: RateLimit,
    pub solves: RateLimit,
    wrong_tokens: RateLimit,
    /// While an address is here, even the right token fails, because otherwise guessing could go on.
    locked_out: Mutex<HashMap<Caller, Instant>>,
    sockets: Mutex<Sockets>,
}

#[derive(Default)]
struct Sockets {
    total: usize,
    by_caller: HashMap<Caller, usize>,
}

/// Counts as an open socket until it is dropped.
pub struct SocketSlot(Arc<Guard>, Caller);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("nothing panics while it counts")
}

impl Guard {
    pub fn new(limits: &Limits, proxies: Vec<IpNet>, token: Option<&str>) -> Self {
        let rate_limit = |count: NonZeroU32| {
            RateLimit(
                (!limits.no_rate_limits)
                    .then(|| DefaultKeyedRateLimiter::keyed(Quota::per_minute(count))),
            )
        };
        Self {
            proxies,
            token_hash: token.map(admin_token::hash),
            sessions: rate_limit(limits.sessions_per_minute),
            uploads: rate_limit(limits.uploads_per_minute),
            solves: rate_limit(limits.solves_per_minute),
            wrong_tokens: rate_limit(limits.wrong_tokens_per_minute),
            locked_out: Mutex::default(),
            sockets: Mutex::default(),
        }
    }

    pub fn socket_slot(self: &Arc<Self>, caller: Caller, limits: &Limits) -> Option<SocketSlot> {
        let mut sockets = lock(&self.sockets);
        let his = sockets.by_caller.get(&caller).copied().unwrap_or(0);
        if sockets.total >= limits.sockets
            || (his >= limits.sockets_per_address && !limits.no_rate_limits)
        {
            return None;
        }
        sockets.total += 1;
        sockets.by_caller.insert(caller, his + 1);
        Some(SocketSlot(self.clone(), caller))
    }

    pub fn open_sockets(&self) -> usize {
        lock(&self.sockets).total
    }

    pub fn forget_quiet_addresses(&self) {
        let limits = [&self.sessions, &self.uploads, &self.solves, &self.wrong_tokens];
        limits
            .into_iter()
            .flat_map(|rate_limit| &rate_limit.0)
            .for_each(DefaultKeyedRateLimiter::retain_recent);
        lock(&self.locked_out).retain(|_, until| *until > Instant::now());
    }
}

impl Drop for SocketSlot {
    fn drop(&mut self) {
        let mut sockets = lock(&self.0.sockets);
        sockets.total -= 1;
        if let Some(his @ 2..) = sockets.by_caller.remove(&self.1) {
            sockets.by_caller.insert(self.1, his - 1);
        }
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
        let caller = Caller::from_request_parts(request, site).await.map_err(|_| wrong())?;
        let expected = match &site.guard.token_hash {
            Some(hash) => hash.clone(),
            None => admin_token::stored_hash(&site.node.store).await?.unwrap_or_default(),
        };
        let mut locked_out = lock(&site.guard.locked_out);
        if locked_out.get(&caller).is_some_and(|until| *until > Instant::now()) {
            return Err(too_many_requests());
        }
        if admin_token::hash(token).as_bytes().ct_eq(expected.as_bytes()).into() {
            return Ok(Self);
        }
        tracing::warn!(address = %caller.0, "a wrong admin token");
        let Some(until) = site.guard.wrong_tokens.wait_for(caller) else { return Err(wrong()) };
        locked_out.insert(caller, until);
        Err(too_many_requests())
    }
}
