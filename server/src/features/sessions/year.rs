//! Starting a year in the wild. Its level is made from a seed, and is in no pack.

use crate::{
    features::Result,
    level::{Chain, CheckedLevel, Name},
    runtime::{Effort, Node},
};
use plansza_engine::{Osadnik, Setting};
use serde::Deserialize;
use ts_rs::TS;
use utoipa::ToSchema;

/// A seed that the server draws is below this, so that it is easy to tell to a friend.
const DRAWN_SEEDS: u64 = 1_000_000;

#[derive(Deserialize, TS, ToSchema)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct NewYear {
    /// The same seed gives the same land and weather. The server draws one if it is left out.
    seed: Option<u64>,
    /// `gentle` if left out.
    #[ts(inline)]
    setting: Option<Setting>,
}

/// Makes and stores the level. It is deleted with the last game on it.
pub(super) async fn chain(node: &Node, NewYear { seed, setting }: NewYear) -> Result<Chain> {
    let seed = seed.unwrap_or_else(|| node.draw_luck().seed % DRAWN_SEEDS);
    let setting = setting.unwrap_or_default();
    let name = Name::new(&format!("year-{seed}-{setting}"))?;
    let generate = || CheckedLevel::new(name, Osadnik::generate_year(seed, setting).into());
    let level = node.pool.requests.run(Effort::Light, generate).await?;
    let (chain, _) = Chain::of_files(vec![level.expect("a generated level is playable")], None);
    node.store.store_new_levels(&chain, &node.resources).await?;
    Ok(chain)
}
