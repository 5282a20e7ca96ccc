//! Chains, which pin the levels of a game or a draft so that no upload can change them.

use super::{Result, Store, damaged, levels::insert_version, now};
use crate::{
    ids::{ChainId, DraftId, VersionId},
    library::Checked,
};
use serde::{Deserialize, Serialize};
use sqlx::AnyConnection;
use uuid::Uuid;

/// One level of a chain. In a ring of levels, the last leads back to an earlier place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub place: u32,
    pub version: VersionId,
    pub next_place: Option<u32>,
}

/// A chain that is stored together with the first room or draft to use it.
pub struct NewChain {
    pub id: ChainId,
    links: Vec<Link>,
    /// Levels of no pack, which come and go with the chain.
    nameless: Vec<(VersionId, Checked)>,
}

impl NewChain {
    /// `links` is not empty.
    pub fn new(links: Vec<Link>, nameless: Vec<(VersionId, Checked)>) -> Self {
        let id = ChainId(Uuid::new_v5(&Uuid::nil(), super::to_json(&links).as_bytes()));
        Self { id, links, nameless }
    }

    pub fn first(&self) -> Link {
        self.links[0]
    }

    pub(super) async fn insert(&self, database: &mut AnyConnection) -> Result<()> {
        let query = sqlx::query("INSERT INTO chains VALUES ($1) ON CONFLICT DO NOTHING");
        if query.bind(self.id).execute(&mut *database).await?.rows_affected() == 0 {
            return Ok(());
        }
        for (id, level) in &self.nameless {
            insert_version(database, *id, &level.info, level).await?;
        }
        for link in &self.links {
            let query = sqlx::query("INSERT INTO links VALUES ($1, $2, $3, $4)").bind(self.id);
            let query = query
                .bind(i64::from(link.place))
                .bind(link.version)
                .bind(link.next_place.map(i64::from));
            query.execute(&mut *database).await?;
        }
        Ok(())
    }
}

impl Store {
    /// A chain's links, by place.
    pub async fn links(&self, chain: ChainId) -> Result<Vec<Link>> {
        let query =
            sqlx::query_as("SELECT version, next_place FROM links WHERE chain = $1 ORDER BY place");
        let rows: Vec<(VersionId, Option<i64>)> = query.bind(chain).fetch_all(&self.reader).await?;
        let link = |(place, (version, next)): (u32, (_, Option<i64>))| Link {
            place,
            version,
            next_place: next.map(|next| next as u32),
        };
        if rows.is_empty() {
            return Err(damaged("a chain has no links"));
        }
        Ok((0..).zip(rows).map(link).collect())
    }

    pub async fn create_draft(&self, chain: &NewChain) -> Result<DraftId> {
        let id = DraftId(Uuid::new_v4());
        let mut transaction = self.begin().await?;
        chain.insert(&mut transaction).await?;
        let query = sqlx::query("INSERT INTO drafts VALUES ($1, $2, $3)");
        query.bind(id).bind(chain.id).bind(now()).execute(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(id)
    }

    pub async fn draft(&self, id: DraftId) -> Result<Option<NewChain>> {
        let query = sqlx::query_scalar("SELECT chain FROM drafts WHERE id = $1");
        let Some(chain) = query.bind(id).fetch_optional(&self.reader).await? else {
            return Ok(None);
        };
        Ok(Some(NewChain { id: chain, links: self.links(chain).await?, nameless: Vec::new() }))
    }

    /// Puts off the draft's expiry.
    pub async fn touch_draft(&self, id: DraftId) -> Result<()> {
        let query = sqlx::query("UPDATE drafts SET touched = $2 WHERE id = $1");
        query.bind(id).bind(now()).execute(&self.writer).await?;
        Ok(())
    }
}
