//! The editor's routes.

use crate::harness::*;
use serde_json::json;

#[tokio::test]
async fn a_sketch_and_its_redrawing_are_checked_as_an_upload_is() {
    let server = Server::start().await;
    server.upload("two", &level(&["!E", "MM"], "one.txt")).await;
    let ring = level(&["K_", "_!"], "two.txt");
    for file in [&ring, "2\n2\n!;Q\nM\n", "2;1\nW;T\n1;1 5\nXy 1;1\n"] {
        let checked = server.send("POST", "/api/check?name=one", file).await.expect(200);
        let sketched = server.send("POST", "/api/sketch?name=one", file).await.expect(200);
        let redrawn = server.send("POST", "/api/redraw?name=one", &sketched).await.expect(200);
        assert_ne!((&checked["errors"], &checked["warnings"]), (&json!([]), &json!([])));
        for key in ["game", "errors", "warnings"] {
            assert_eq!([&sketched[key], &redrawn[key]], [&checked[key]; 2], "{file}");
        }
        assert_eq!(redrawn["text"], file);
    }
}

#[tokio::test]
async fn what_is_no_picture_is_not_drawn_on() {
    let server = Server::start().await;
    let prose = server.send("POST", "/api/sketch", "a;b;c").await.expect(200);
    assert_eq!(
        [&prose["sketch"], &prose["errors"][0]["code"]],
        [&json!(null), &json!("unknown-game")]
    );

    let mut drawing = server.send("POST", "/api/sketch", corridor()).await.expect(200);
    drawing["game"] = json!("osadnik");
    server.send("POST", "/api/redraw", &drawing).await.expect_error(422, "not-drawable");
    drawing["sketch"]["width"] = json!(0);
    server.send("POST", "/api/redraw", &drawing).await.expect_error(422, "bad-sketch");
}
