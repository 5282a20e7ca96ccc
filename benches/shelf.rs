//! What the shelf's pages cost with 50 levels and with 50,000: `cargo bench --bench shelf`.

#[path = "../tests/server/harness/mod.rs"]
#[allow(unused_imports, reason = "the tests use more of the harness")]
mod harness;

mod cost;

use harness::*;
use std::time::Instant;

/// A title is one word of each list, and the level's number.
const WORDS: [&str; 2] = [
    r#"["Żółta", "Ciemna", "Lost", "Deep", "Stara", "Frozen", "Mała"]"#,
    r#"["łąka", "jaskinia", "cave", "mine", "wieża", "garden", "most", "trap", "studnia", "maze", "kopalnia"]"#,
];

#[tokio::main]
async fn main() {
    let ((few, few_id), (many, many_id)) = (shelf_of(50).await, shelf_of(50_000).await);
    let began = Instant::now();
    many.shelf("").await;
    println!("the first page after a start, with 50,000: {:.0?}", began.elapsed());

    // Each search finds as many levels on both servers, or a full page.
    let pages = [
        ("the newest", "shelf"),
        ("the most liked", "shelf?sort=liked"),
        ("the hardest", "shelf?sort=hard"),
        ("a page in the middle", "shelf?sort=hard&after=400000.0"),
        ("a game that has no level", "shelf?game=osadnik"),
        ("a search that most levels match", "shelf?search=a&sort=liked"),
        ("a search that only the oldest level matches", "shelf?search=pierwszy"),
        ("a search that no level matches", "shelf?search=smok"),
        ("two common words that no level has together", "shelf?search=zolta+ciemna"),
        ("a level's page", "shelf/ID levels/ID?pack=shelf levels/ID/scores?pack=shelf"),
    ];
    let browser = reqwest::Client::builder().no_proxy().build().unwrap();
    for (page, paths) in pages {
        let mut costs = Vec::new();
        for (server, id) in [(&few, &few_id), (&many, &many_id)] {
            let open = async || {
                for path in paths.replace("ID", id).split(' ') {
                    let answer = browser.get(format!("{}/api/{path}", server.url)).send().await;
                    answer.unwrap().error_for_status().unwrap().bytes().await.unwrap();
                }
            };
            costs.push(cost::cpu_milliseconds(server, open).await);
        }
        let (few, many) = (costs[0], costs[1]);
        println!("{page}: {few:.2} ms of CPU with 50, {many:.2} with 50,000, {:.1} x", many / few);
    }
}

/// One level is submitted, and the others are copies of its rows, by 1,000 authors.
async fn shelf_of(count: usize) -> (Server, String) {
    let mut server = Server::with(&["--no-rate-limits", "--shelf", "open"]).await;
    let id = server.profile("Ada").await.submit(&titled("Pierwszy")).await;
    server.terminate().await;
    let uuid = |kind: u8, n: &str| format!("printf('%08x-0000-4000-8000-00000000000{kind}', {n})");
    let (level, version, author) = (uuid(1, "n"), uuid(2, "n"), uuid(3, "n % 1000"));
    let [first, second] = WORDS;
    let sql = format!(
        "BEGIN; CREATE TEMP TABLE new AS
         WITH RECURSIVE numbers (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})
         SELECT n, ('{first}' ->> (n % 7)) || ' ' || ('{second}' ->> (n % 11)) || ' ' || n AS title
         FROM numbers;
         INSERT OR IGNORE INTO profiles (id, nickname, created)
            SELECT {author}, 'Gracz ' || (n % 1000), unixepoch() FROM new;
         INSERT INTO versions SELECT {version}, pack, {level}, 1, digest,
            json_set(info, '$.title', title, '$.name', {level}), next, warnings, NULL, uploaded
            FROM new, (SELECT * FROM versions WHERE pack = 'shelf' LIMIT 1);
         INSERT INTO boards SELECT {version}, n FROM new;
         INSERT INTO shelf (id, author, live, latest, status, submitted, published, number, likes,
                plays, tries, wins, revision)
            SELECT {level}, {author}, {version}, {version}, 'published', n, n, n, n * 7919 % 97,
                20, 20, n * 104729 % 21, n FROM new;
         UPDATE settings SET value = '{count}' WHERE name = 'shelf-revision'; COMMIT"
    );
    query(&server.database(), &sql).await;
    server.restart().await;
    (server, id)
}
