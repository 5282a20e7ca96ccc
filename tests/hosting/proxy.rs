//! One server behind `deploy/nginx.conf`: over TLS, and under a sub-path.

use crate::{harness::*, programs::*};
use serde_json::json;
use std::{fs, net::SocketAddr, process::Command, sync::Arc};
use tempfile::TempDir;
use tokio::net::{TcpListener, TcpSocket};
use tokio_rustls::{
    TlsConnector,
    rustls::{
        ClientConfig, RootCertStore,
        crypto::ring,
        pki_types::{CertificateDer, pem::PemObject},
    },
};

/// What the system's own nginx.conf would supply, besides the limits that `deploy/nginx.conf` asks for.
const FRAME: &str = "daemon off; master_process off; pid pid;
    http {
        client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
        uwsgi_temp_path temp; scgi_temp_path temp;
        include site.conf;
    }";
const NEW_CERTIFICATE: &str = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes \
    -keyout key.pem -out certificate.pem -subj /CN=localhost \
    -addext subjectAltName=DNS:localhost -addext basicConstraints=critical,CA:FALSE";

struct Site {
    _nginx: Daemon,
    address: SocketAddr,
    folder: TempDir,
    server: Server,
}

impl Site {
    async fn start(idle_timeout: &str, flags: &[&str]) -> Self {
        let (server, folder) = (Server::with(flags).await, TempDir::new().unwrap());
        server.upload("level", &corridor()).await;
        output_of(Command::new("openssl").args(NEW_CERTIFICATE.split(' ')).current_dir(&folder));
        let address = free_address();
        let mut site = fs::read_to_string(in_repository("deploy/nginx.conf")).unwrap();
        for (shipped, ours) in [
            ("127.0.0.1:8080", server.address()),
            ("listen 443", &format!("listen {address}")),
            ("/etc/ssl/plansza/", ""),
            ("/var/log/nginx/", ""),
            ("proxy_read_timeout 60s", &format!("proxy_read_timeout {idle_timeout}")),
        ] {
            assert!(site.contains(shipped), "deploy/nginx.conf has no {shipped:?}");
            site = site.replace(shipped, ours);
        }
        let limits: String = site.lines().filter_map(|line| line.strip_prefix("#    ")).collect();
        fs::write(folder.path().join("nginx.conf"), limits + FRAME).unwrap();
        fs::write(folder.path().join("site.conf"), site).unwrap();
        let mut nginx = Command::new("nginx");
        nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path());
        Self { _nginx: Daemon::start(&mut nginx, address).await, address, folder, server }
    }

    /// The site as seen from 127.0.0.`host`. A tunnel adds TLS to what the plain clients send.
    async fn visit_from(&self, host: u8) -> Api {
        let mut roots = RootCertStore::empty();
        let certificate = CertificateDer::from_pem_file(self.folder.path().join("certificate.pem"));
        roots.add(certificate.unwrap()).unwrap();
        #[allow(deprecated, reason = "ring is already built, for sqlx")]
        let config = ClientConfig::builder_with_provider(ring::default_provider().into());
        let config = config.with_safe_default_protocol_versions().unwrap();
        let config = config.with_root_certificates(roots).with_no_client_auth();
        let (tls, nginx) = (TlsConnector::from(Arc::new(config)), self.address);
        let tunnel = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let api = Api::new(&format!("http://{}/plansza", tunnel.local_addr().unwrap()));
        tokio::spawn(async move {
            while let Ok((mut plain, _)) = tunnel.accept().await {
                let socket = TcpSocket::new_v4().unwrap();
                socket.bind(([127, 0, 0, host], 0).into()).unwrap();
                let stream = socket.connect(nginx).await.unwrap();
                let mut secure =
                    tls.connect("localhost".try_into().unwrap(), stream).await.unwrap();
                tokio::spawn(async move {
                    let _ = tokio::io::copy_bidirectional(&mut plain, &mut secure).await;
                });
            }
        });
        api
    }
}

async fn start_game(api: &Api, claims_to_be: &str) -> u16 {
    let request = api.request("POST", "/api/sessions").header("x-forwarded-for", claims_to_be);
    Reply::of(request.json(&json!({"level": "level"}))).await.status
}

#[tokio::test]
async fn a_game_is_played_over_tls_under_a_sub_path() {
    let site = Site::start("60s", &[]).await;
    let front = site.visit_from(1).await;
    // Larger than nginx lets through by default.
    let (seat, mut ada) = front.play(&("# padding\n".repeat(150_000) + &corridor())).await;
    let mut watcher = front.watch(&seat).await;
    ada.play("right").await;
    watcher.wait_until(|view| view["turn"] == 1).await;
    assert_eq!(front.session(&seat).await["turn"], 1);

    // Wherever a page is, its base leads to the sub-path.
    for path in ["", "/", &format!("/play/{}", seat.id), "/level/default/level"] {
        let page = front.request("GET", path).send().await.unwrap();
        let (url, html) = (page.url().clone(), page.text().await.unwrap());
        let base = html.split("<base href=\"").nth(1).unwrap().split('"').next().unwrap();
        assert_eq!(url.join(base).unwrap().as_str(), format!("{}/", front.url));
    }
    let log = fs::read_to_string(site.folder.path().join("plansza.log")).unwrap();
    assert!(log.contains("GET 200") && !log.contains(&seat.id), "{log}");
}

#[tokio::test]
async fn a_contests_events_are_not_held_back() {
    let site = Site::start("60s", &[]).await;
    let teacher = site.visit_from(1).await.profile("Maria").await;
    let wish = json!({"levels": [{"name": "level"}], "seconds": 600});
    let code = teacher.send("POST", "/api/contests", wish).await.expect(201)["code"].take();
    let path = format!("/api/contests/{}", code.as_str().unwrap());
    let mut events = teacher.events(&format!("{path}/events")).await;
    events.until(|contest| contest["locked"] == false).await;
    teacher.send("PATCH", &path, json!({"locked": true})).await.expect(200);
    events.until(|contest| contest["locked"] == true).await;
}

#[tokio::test]
async fn more_sockets_fit_than_under_the_default_limits() {
    // nginx's own default of 512 connections is enough for 255 sockets.
    let site = Site::start("60s", &["--watchers", "300"]).await;
    let front = site.visit_from(1).await;
    let (seat, mut ada) = front.start_game(json!({"level": "level"})).await;
    let mut watchers = Vec::new();
    for _ in 0..270 {
        watchers.push(front.watch(&seat).await);
    }
    ada.wait_until(|view| view["watchers"] == 270).await;
}

#[tokio::test]
async fn a_socket_idles_past_the_timeout_of_the_proxy() {
    let lively = Site::start("4s", &["--pulse-time", "1s"]).await;
    let silent = Site::start("4s", &["--pulse-time", "1h"]).await;
    let (_, mut ada) = lively.visit_from(1).await.start_game(json!({"level": "level"})).await;

    // Without a pulse nginx does cut a socket. This one is younger than Ada's.
    let cut = async {
        let (_, mut bo) = silent.visit_from(1).await.start_game(json!({"level": "level"})).await;
        assert_eq!(bo.try_any().await, None);
    };
    tokio::select! {
        () = cut => {}
        frame = ada.try_next() => panic!("Ada's socket did not idle: {frame:?}"),
    }
    assert_eq!(ada.play("right").await["turn"], 1);
}

#[tokio::test]
async fn behind_a_trusted_proxy_each_visitor_has_his_own_ration() {
    let flags = ["--sessions-per-minute", "1", "--trusted-proxy", "127.0.0.1"];
    let site = Site::start("60s", &flags).await;
    let (ada, bo) = (site.visit_from(2).await, site.visit_from(3).await);
    assert_eq!(start_game(&ada, "127.0.0.3").await, 201);
    assert_eq!(start_game(&ada, "127.0.0.4").await, 429);
    assert_eq!(start_game(&bo, "127.0.0.2").await, 201);
}

#[tokio::test]
async fn no_other_proxy_is_believed() {
    let flags = ["--sessions-per-minute", "1", "--trusted-proxy", "127.0.0.9"];
    let site = Site::start("60s", &flags).await;
    assert_eq!(start_game(&site.visit_from(2).await, "127.0.0.2").await, 201);
    assert_eq!(start_game(&site.visit_from(3).await, "127.0.0.3").await, 429);
    assert_eq!(start_game(&site.server, "127.0.0.4").await, 429);
}
