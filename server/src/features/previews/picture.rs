//! A level's opening view as a PNG, put together from tiles of the client's own art.
//!
//! `tiles/GAME.png` has a line of tiles for each of the game's codes in `tiles/codes.json`, of which
//! the first is the blank and `!` is the player. A tile's place in its line is a sum: 1, 2, 4 and 8 if
//! the cell to the left, to the right, above and below has the same code, and 16 on every other
//! cell. `npm run tiles --prefix tests/browser` draws the sheets.

use crate::{
    features::{ErrorKind, Result, catalogue::opening_view},
    games::GameKind,
    ids::VersionId,
    resources::MIB,
    runtime::{Effort, Node},
    store::{damaged, from_json},
};
use bytes::Bytes;
use plansza_engine::reason;
use quick_cache::{Weighter, sync::Cache};
use rust_embed::Embed;
use serde::Deserialize;
use std::{collections::HashMap, io::Cursor, ops::Range, sync::LazyLock};

/// In pixels.
const TILE: usize = 48;
const TILES_IN_A_LINE: usize = 32;
/// The fewest and the most rows of a picture. It is about twice as wide, as chats want it.
const ROWS: (i32, i32) = (5, 13);
/// The client's ink, around a board that does not fill the picture.
const AROUND: [u8; 3] = [0x2b, 0x21, 0x40];
const KEPT_BYTES: usize = 16 * MIB;

#[derive(Embed)]
#[folder = "server/src/features/previews/tiles"]
struct Tiles;

struct Sheet {
    codes: String,
    /// Four bytes to a pixel.
    pixels: Vec<u8>,
}

/// By the game's name.
static SHEETS: LazyLock<HashMap<String, Sheet>> = LazyLock::new(|| {
    let file = |name: &str| Tiles::get(name).expect("it is built in").data;
    let read = |(game, codes): (String, String)| {
        let decoder = png::Decoder::new(Cursor::new(file(&format!("{game}.png"))));
        let mut reader = decoder.read_info().expect("tests draw from every sheet");
        let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
        reader.next_frame(&mut pixels).expect("tests draw from every sheet");
        (game, Sheet { codes, pixels })
    };
    let codes: HashMap<_, _> = serde_json::from_slice(&file("codes.json")).expect("it is JSON");
    codes.into_iter().map(read).collect()
});

/// The keys of a `view` frame that are drawn.
#[derive(Deserialize)]
struct View {
    game: GameKind,
    window: [i32; 4],
    cells: Vec<(i32, i32, char)>,
    you: You,
    #[serde(default)]
    trolls: Vec<(i32, i32, char, u32, i32)>,
}

#[derive(Deserialize)]
struct You {
    at: (i32, i32),
}

/// The latest pictures. Those who ask for one at the same time share one drawing.
struct Drawn(Cache<VersionId, Bytes, ByLength>);

#[derive(Clone)]
struct ByLength;

impl Weighter<VersionId, Bytes> for ByLength {
    fn weight(&self, _: &VersionId, picture: &Bytes) -> u64 {
        picture.len() as u64
    }
}

impl Default for Drawn {
    fn default() -> Self {
        Self(Cache::with_weighter(64, KEPT_BYTES as u64, ByLength))
    }
}

pub async fn picture(node: &Node, version: &str) -> Result<Bytes> {
    let unknown =
        || ErrorKind::NotFound.because(reason!("not-found", "there is nothing at this address"));
    let version: VersionId = version.parse().map_err(|_| unknown())?;
    let query = sqlx::query("SELECT 1 FROM versions WHERE id = $1").bind(version);
    let row = query.fetch_optional(&node.store.browsing).await?;
    row.ok_or_else(unknown)?;
    let draw = async {
        let view: View = from_json(opening_view(node, version).await?.get())?;
        let draw = || Some(draw(&view, SHEETS.get(view.game.name())?));
        let drawn = node.pool.requests.run(Effort::Light, draw).await?;
        Ok(drawn.ok_or_else(unknown)?.map_err(damaged)?)
    };
    node.caches.get::<Drawn>().0.get_or_insert_async(&version, draw).await
}

fn draw(view: &View, sheet: &Sheet) -> std::result::Result<Bytes, png::EncodingError> {
    let [left, top, width, height] = view.window;
    let trolls = view.trolls.iter().map(|&(column, row, code, ..)| (column, row, code));
    let all = view.cells.iter().copied().chain(trolls).chain([(view.you.at.0, view.you.at.1, '!')]);
    let lines: HashMap<_, _> =
        all.map(|(column, row, code)| ((column, row), sheet.codes.find(code))).collect();
    let line_at = |column, row| {
        let is_seen = (left..left + width).contains(&column) && (top..top + height).contains(&row);
        is_seen.then(|| lines.get(&(column, row)).copied().flatten().unwrap_or(0))
    };

    let count = height.max(width / 2 + 1).clamp(ROWS.0, ROWS.1);
    let columns = shown(left, width, view.you.at.0, 2 * count - 1);
    let rows = shown(top, height, view.you.at.1, count);
    let (wide, high) = (columns.len() * TILE, rows.len() * TILE);
    let mut pixels = AROUND.repeat(wide * high);
    for (y, row) in rows.enumerate() {
        for (x, column) in columns.clone().enumerate() {
            let Some(line) = line_at(column, row) else { continue };
            let sides = [(-1, 0, 1), (1, 0, 2), (0, -1, 4), (0, 1, 8)].map(|(right, down, bit)| {
                bit * usize::from(line_at(column + right, row + down).is_none_or(|it| it == line))
            });
            let place = sides.iter().sum::<usize>() + 16 * ((column + row) % 2) as usize;
            for down in 0..TILE {
                let from = ((line * TILE + down) * TILES_IN_A_LINE + place) * TILE;
                let to = (y * TILE + down) * wide + x * TILE;
                let from = sheet.pixels[4 * from..][..4 * TILE].chunks_exact(4);
                for (to, from) in pixels[3 * to..].chunks_exact_mut(3).zip(from) {
                    to.copy_from_slice(&from[..3]);
                }
            }
        }
    }

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, wide as u32, high as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(file.into())
}

/// `count` columns or rows: the window's in their middle, or those of them around the player.
fn shown(first: i32, length: i32, player: i32, count: i32) -> Range<i32> {
    let start = match length > count {
        true => (player - count / 2).clamp(first, first + length - count),
        false => first - (count - length) / 2,
    };
    start..start + count
}
