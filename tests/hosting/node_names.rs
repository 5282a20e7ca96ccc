//! How `deploy/haproxy.cfg` finds a node that is given by name.

use crate::{harness::*, programs::*};
use std::{fs, net::SocketAddr, process::Command};
use tempfile::NamedTempFile;
use tokio::net::UdpSocket;

/// A DNS server that knows no name.
async fn start_empty_dns() -> SocketAddr {
    let socket = UdpSocket::bind("127.0.0.1:0").await.unwrap();
    let address = socket.local_addr().unwrap();
    tokio::spawn(async move {
        let mut packet = [0; 512];
        while let Ok((length, sender)) = socket.recv_from(&mut packet).await {
            // The question becomes its answer, with the flags for "there is no such name".
            packet[2..4].copy_from_slice(&[0x81, 0x83]);
            let _ = socket.send_to(&packet[..length], sender).await;
        }
    });
    address
}

/// HAProxy in front of a node whose name is only in `/etc/hosts`.
async fn start_haproxy(node: &Server, follow_dns: Option<&str>) -> (Api, Daemon) {
    let shipped = fs::read_to_string(in_repository("deploy/haproxy.cfg")).unwrap();
    assert!(shipped.contains("parse-resolv-conf"));
    // It gives up on a name after 1 s, not 30.
    let resolver = format!("nameserver empty {}\n hold nx 1s", start_empty_dns().await);
    let config = NamedTempFile::new().unwrap();
    fs::write(&config, shipped.replace("parse-resolv-conf", &resolver)).unwrap();

    let (front, name) = (free_address(), node.address().replace("127.0.0.1", "ipv4@localhost"));
    let mut haproxy = Command::new("haproxy");
    haproxy
        .args(["-db", "-f"])
        .arg(config.path())
        .env("PLANSZA_FRONT", front.to_string())
        .envs([("PLANSZA_NODE_1", &name), ("PLANSZA_NODE_2", &name)])
        .envs(follow_dns.map(|value| ("PLANSZA_FOLLOW_DNS", value)));
    (Api::new(&format!("http://{front}")), Daemon::start(&mut haproxy, front).await)
}

#[tokio::test]
async fn a_name_from_the_hosts_file_lasts_unless_dns_is_followed_as_in_compose() {
    let compose = fs::read_to_string(in_repository("docker-compose.yml")).unwrap();
    let setting = compose.split("PLANSZA_FOLLOW_DNS: \"").nth(1).unwrap().split('"').next();

    let node = Server::start().await;
    let (by_default, _haproxy) = start_haproxy(&node, None).await;
    let (_, mut ada) = by_default.play(&corridor()).await;

    // This one is younger, so when it has dropped its nodes, the first would have done so too.
    let (following, _haproxy) = start_haproxy(&node, setting).await;
    eventually("the nodes that DNS does not know were dropped", async || {
        (following.get("/healthz").await.status == 503).then_some(())
    })
    .await;
    assert_eq!(by_default.get("/healthz").await.status, 200);
    assert_eq!(ada.play("right").await["turn"], 1);
}
