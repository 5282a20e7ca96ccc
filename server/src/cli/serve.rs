//! `plansza serve`: starting up, and shutting down.

use super::{database::Database, say};
use crate::{
    features::{
        admin_token,
        catalogue::refresh_builtin,
        contests::{self, feed},
        profiles,
    },
    http::{self, Guard, Presentation},
    limits::Limits,
    runtime::{Node, upkeep},
    store::Role,
};
use anyhow::{Context, Result};
use ipnet::IpNet;
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};
use std::{
    io::IsTerminal,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};
use tokio::{
    net::{TcpListener, TcpSocket},
    time::timeout,
};
use tracing_subscriber::EnvFilter;

/// Less than the ten seconds that Docker waits before it kills the process.
const SHUTDOWN_TIME: Duration = Duration::from_secs(8);
const SECONDS_BUCKETS: [f64; 12] =
    [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0];

#[derive(clap::Args)]
pub struct Serve {
    /// Where to listen; 0.0.0.0:8080 lets in the whole network
    #[arg(long, env = "PLANSZA_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    listen: String,
    #[command(flatten)]
    database: Database,
    /// The admin token [default: a random one, made and printed at the first start]
    #[arg(long, env = "PLANSZA_ADMIN_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    admin_token: Option<String>,
    /// A proxy's address or network, whose X-Forwarded-For is believed; may be repeated
    #[arg(long, env = "PLANSZA_TRUSTED_PROXY", value_name = "NETWORK", value_delimiter = ',', value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    /// What is logged, such as "debug" or "warn,plansza=info"
    #[arg(long, env = "PLANSZA_LOG", value_name = "FILTER", default_value = "warn,plansza=info")]
    log: String,
    /// How log lines are written to standard error
    #[arg(long, env = "PLANSZA_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
    #[command(flatten)]
    presentation: Presentation,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

fn network(text: &str) -> Result<IpNet> {
    Ok(text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from))?)
}

impl Serve {
    pub async fn run(self) -> Result<()> {
        self.start_logging()?;
        let metrics = PrometheusBuilder::new().set_buckets(&SECONDS_BUCKETS)?.install_recorder()?;
        let stop = stop_signal()?;
        let listener =
            bind(&self.listen).await.with_context(|| format!("can't listen on {}", self.listen))?;

        let store = self.database.open(Role::Owner).await?;
        // Compose passes an unset variable as an empty one, so an empty token counts as none.
        let given_token = self.admin_token.as_deref().filter(|token| !token.trim().is_empty());
        let prepare = async {
            store.report_alive().await?;
            refresh_builtin(&store).await?;
            if given_token.is_some() { Ok(None) } else { admin_token::issue(&store, false).await }
        };
        let made_token =
            prepare.await.with_context(|| format!("can't write to {}", self.database.address))?;

        let site_id = profiles::site_id(&store).await?;
        let guard = Arc::new(Guard::new(&self.limits, self.trusted_proxy, given_token, &site_id));
        let node = Node::start(store.into(), self.limits, rand::make_rng());
        upkeep::start(&node).await;
        let period = upkeep::expiry_period(&node.limits);
        tokio::spawn(upkeep::every(period, "profiles", node.clone(), profiles::expire));
        tokio::spawn(upkeep::every(period, "contests", node.clone(), contests::belongings::expire));
        tokio::spawn(upkeep::every(feed::POLL, "standings", node.clone(), feed::announce_changes));
        start_tidying(&node, guard.clone(), metrics.clone());
        announce(listener.local_addr()?, made_token);
        node.tasks.spawn(http::listen(
            listener,
            node.clone(),
            guard.clone(),
            http::router(node.clone(), guard, metrics, self.presentation),
        ));

        stop.await;
        tracing::info!(rooms = node.rooms.count(), "shutting down");
        let finish = async {
            node.shut_down().await;
            node.store.close().await;
        };
        if timeout(SHUTDOWN_TIME, finish).await.is_err() {
            tracing::warn!(
                rooms = node.rooms.count(),
                "stopped without waiting longer; every answered move is saved"
            );
        }
        Ok(())
    }

    fn start_logging(&self) -> Result<()> {
        let filter = EnvFilter::try_new(&self.log).context("can't read the --log filter")?;
        // At the lowest log level, these libraries log whole messages and paths, with their secrets.
        let filter = ["tungstenite", "tokio_tungstenite", "axum"]
            .into_iter()
            .try_fold(filter, |filter, library| {
                anyhow::Ok(filter.add_directive(format!("{library}=warn").parse()?))
            })?;
        let logs = tracing_subscriber::fmt()
            .with_env_filter(filter)
            .with_writer(std::io::stderr)
            .log_internal_errors(false);
        match self.log_format {
            LogFormat::Text => logs.with_ansi(std::io::stderr().is_terminal()).init(),
            LogFormat::Json => logs.json().flatten_event(true).init(),
        }
        Ok(())
    }
}

fn start_tidying(node: &Arc<Node>, guard: Arc<Guard>, metrics: PrometheusHandle) {
    let tidy = async move |node: &Node| {
        node.resources.forget_quiet_addresses();
        guard.forget_quiet_addresses();
        metrics.run_upkeep();
        Ok(())
    };
    tokio::spawn(upkeep::every(Duration::from_secs(2), "tidying", node.clone(), tidy));
}

async fn bind(address: &str) -> Result<TcpListener> {
    let address =
        tokio::net::lookup_host(address).await?.next().context("that name has no address")?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // After a restart, everyone comes back at once.
    Ok(socket.listen(4096)?)
}

fn announce(address: SocketAddr, made_token: Option<String>) {
    let url = |ip: IpAddr| format!("http://{}", SocketAddr::new(ip, address.port()));
    let everywhere = address.ip().is_unspecified();
    say(format!(
        "Plansza is at {}",
        url(if everywhere { Ipv4Addr::LOCALHOST.into() } else { address.ip() })
    ));
    if everywhere {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        for ip in interfaces
            .map(|interface| interface.ip())
            .filter(|ip| ip.is_ipv4() && !ip.is_loopback())
        {
            say(format!("On your network: {}", url(ip)));
        }
    }
    if let Some(token) = made_token {
        say(format!(
            "Admin token: {token}\nIt is shown only this once; `plansza token` issues a new one."
        ));
    }
}

/// Listens from this call on, so that an early signal is not missed.
#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    const SIGXFSZ: i32 = 25;
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    // With a handler, this signal no longer kills the process: a write past the file size limit
    // just fails.
    let _ = signal(SignalKind::from_raw(SIGXFSZ))?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
