//! What a link shows where it is pasted, the site's name, and packs.

use crate::harness::*;
use serde_json::{Value, json};

/// The content of a page's `<meta>`, as it is written.
fn meta<'a>(page: &'a str, key: &str) -> Option<&'a str> {
    page.split_once(&format!("\"{key}\" content=\""))?.1.split('"').next()
}

/// A picture's width, height and pixels.
async fn picture(server: &Server, page: &str) -> (u32, u32, Vec<u8>) {
    let path = meta(page, "og:image").unwrap().strip_prefix(&server.url).unwrap();
    let answer = server.request("GET", path).send().await.unwrap();
    assert_eq!(answer.headers()["content-type"], "image/png");
    let file = std::io::Cursor::new(answer.bytes().await.unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    (frame.width, frame.height, pixels)
}

#[tokio::test]
async fn a_link_shows_a_title_and_the_board_and_never_a_secret() {
    for server in Server::on_each_database(&["--no-rate-limits"]).await {
        let title = "# title: <b>\"Cave\" & co\n# title-pl: Jaskinia\n# spoiler: Go right\n";
        server.upload("cave", &(title.to_owned() + &level(&["!__E", "MMMM"], ""))).await;
        let (seat, mut ada) = server.start_game(json!({"level": "cave", "nickname": "Ada"})).await;
        let replay = ada.play_line("rrr").await["result"]["replay"].as_str().unwrap().to_owned();

        let escaped = "&lt;b&gt;&quot;Cave&quot; &amp; co";
        let mut pictures = Vec::new();
        for (path, title) in [
            ("/level/default/CAVE.txt".into(), escaped.into()),
            ("/pack/default".into(), "default".into()),
            (format!("/replay/{replay}"), format!("Replay: {escaped}")),
            (format!("/join/{}", seat.invite), format!("Join the game: {escaped}")),
            (format!("/watch/{}", seat.room), format!("Watch the game: {escaped}")),
        ] {
            let page = server.get(&path).await.text;
            assert_eq!(meta(&page, "og:title"), Some(&*title), "{page}");
            for secret in [&seat.id, &seat.invite, &seat.room, "Ada", "Go right", "<b>"] {
                assert!(!page.contains(secret), "{path} shows {secret}");
            }
            pictures.push(picture(&server, &page).await);
        }
        assert!(pictures.iter().all(|picture| *picture == pictures[0]));
        assert_eq!((pictures[0].0, pictures[0].1), (432, 240));

        let polish =
            server.request("GET", "/level/default/cave").header("accept-language", "pl-PL");
        assert_eq!(meta(&Reply::of(polish).await.text, "og:title"), Some("Jaskinia"));
        for path in [format!("/play/{}", seat.id), "/level/default/none".into(), "/join/%ff".into()]
        {
            let reply = server.get(&path).await;
            assert_eq!((reply.status, meta(&reply.text, "og:title")), (200, Some("Plansza")));
            assert!(!reply.text.contains(&seat.id));
        }
        server.get(&format!("/pictures/{}.png", seat.room)).await.expect_error(404, "not-found");
    }
}

#[tokio::test]
async fn a_picture_has_only_what_a_player_sees_at_the_start() {
    let server = Server::start().await;
    let mut pictures = Vec::new();
    for (surprise, far, near) in [("1", "_", "_"), ("I", "2", "_"), ("1", "_", "K")] {
        let row = format!("!;N({surprise});{near};{}{far};E", "_;".repeat(45));
        server.upload("wide", &format!("50\n2\n{row}\n{}\n\"\"\n", ["M"; 50].join(";"))).await;
        pictures.push(picture(&server, &server.get("/level/default/wide").await.text).await);
    }
    assert!(pictures[0] == pictures[1] && pictures[0] != pictures[2]);
    let valley = server.get("/level/osadnik/02-river-valley").await.text;
    let (width, height, _) = picture(&server, &valley).await;
    assert_eq!((width, height), (1200, 624));
}

#[tokio::test]
async fn the_site_has_its_own_name_and_address() {
    let url = "https://example.org/gry";
    let server = Server::with(&["--site-name", "Szkoła \"3\"", "--public-url", url]).await;
    let page = server.get("/level/osadnik/02-river-valley").await.text;
    assert!(page.contains(" · Szkoła &quot;3&quot;</title>"), "{page}");
    assert!(meta(&page, "og:image").unwrap().starts_with("https://example.org/gry/pictures/"));
    let manifest = server.get("/manifest.webmanifest").await.expect(200);
    assert_eq!(manifest["name"], "Szkoła \"3\"");
    for icon in manifest["icons"].as_array().unwrap() {
        assert_eq!(server.get(&format!("/{}", icon["src"].as_str().unwrap())).await.status, 200);
    }
    for flag in [["--site-name", " "], ["--public-url", "example.org"]] {
        let output = plansza().arg("serve").args(flag).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains(flag[0]), "{output:?}");
    }
}

#[tokio::test]
async fn an_unlisted_pack_is_found_only_by_its_name() {
    let (server, file) = (Server::start().await, corridor());
    let list = async |listed| {
        server
            .admin("PUT", "/api/packs/Class-3B/listed", json!({"listed": listed}))
            .await
            .expect(204)
    };
    let shown = async || {
        let mut lists = Vec::new();
        for path in ["/api/packs", "/api/levels", "/api/campaigns?limit=100"] {
            lists.push(server.get(path).await.text.contains("class-3b"));
        }
        lists
    };
    list(false).await;
    for pack in ["class-3b", "class-10", "class-4"] {
        let files = [("a", &*file), ("b", &*file)];
        server.post_files(&format!("/api/levels?pack={pack}"), &files).await.expect(201);
    }
    assert_eq!(shown().await, [false; 3]);
    let pack = server.get("/api/packs/class-3b").await.expect(200);
    assert_eq!((&pack["count"], &pack["listed"]), (&json!(2), &json!(false)));
    let campaigns = server.get("/api/campaigns?pack=class-3b").await.expect(200);
    assert_eq!(campaigns["campaigns"].as_array().unwrap().len(), 2);
    server.seat(json!({"pack": "class-3b", "level": "a"})).await;

    list(true).await;
    assert_eq!(shown().await, [true; 3]);
    assert!(!server.get("/api/campaigns?builtin=true&limit=100").await.text.contains("class-"));
    let first = server.get("/api/packs?limit=2").await.expect(200);
    let second = server.get("/api/packs?limit=2&after=class-4").await.expect(200);
    assert_eq!(
        (&first["packs"][0]["name"], &first["next"]),
        (&json!("class-3b"), &json!("class-4"))
    );
    assert_eq!((&second["packs"][0]["name"], &second["next"]), (&json!("class-10"), &Value::Null));
    server.get("/api/packs/none").await.expect_error(404, "unknown-pack");
}
