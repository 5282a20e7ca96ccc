//! The commands that work on a database: `backup`, `copy` and `token`.

use super::say;
use crate::{
    features::admin_token,
    store::{Address, Role, Store},
};
use anyhow::{Context, Result, ensure};
use std::{fs, path::PathBuf};

#[derive(clap::Args)]
pub struct Database {
    /// A SQLite file, or a postgres:// URL
    #[arg(
        long = "database",
        env = "PLANSZA_DATABASE",
        value_name = "DATABASE",
        default_value = "plansza.db",
        hide_env_values = true
    )]
    pub address: Address,
}

async fn open(address: &Address, role: Role) -> Result<Store> {
    Store::open(address, role).await.with_context(|| format!("can't open {address}"))
}

impl Database {
    pub async fn open(&self, role: Role) -> Result<Store> {
        open(&self.address, role).await
    }

    pub async fn issue_token(self) -> Result<()> {
        let store = self.open(Role::Tool).await?;
        admin_token::issue(&store, true).await?.into_iter().for_each(say);
        store.close().await;
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Backup {
    /// The file to write; it must not exist
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

impl Backup {
    pub async fn run(self) -> Result<()> {
        ensure!(
            !self.file.exists(),
            "{} exists; a backup never overwrites a file",
            self.file.display()
        );
        let store = self.database.open(Role::Tool).await?;
        // The file gets its name only when it is whole and on disk.
        let beside = std::path::absolute(&self.file)?.with_file_name("");
        let write = async {
            let folder = tempfile::tempdir_in(beside)?;
            let partial = folder.path().join("backup.db");
            if store.is_shared() {
                let target =
                    open(&Address::Sqlite(folder.path().join("copy.db")), Role::Owner).await?;
                store.copy_into(&target).await?;
                target.vacuum_into(&partial).await?;
                target.close().await;
            } else {
                store.vacuum_into(&partial).await?;
            }
            fs::OpenOptions::new().append(true).open(&partial)?.sync_all()?;
            anyhow::Ok(fs::rename(partial, &self.file)?)
        };
        write.await.with_context(|| format!("can't write {}", self.file.display()))?;
        store.close().await;
        say(format!("Saved a copy as {}", self.file.display()));
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Copy {
    /// Where to copy it: a postgres:// URL, or a SQLite file
    target: Address,
    #[command(flatten)]
    database: Database,
}

impl Copy {
    pub async fn run(self) -> Result<()> {
        // It is opened as a tool first, so that a mistyped name does not become an empty database.
        // Then as its owner, so that no server can take moves that the copy would miss.
        self.database.open(Role::Tool).await?.close().await;
        let (source, target) =
            (self.database.open(Role::Owner).await?, open(&self.target, Role::Owner).await?);
        ensure!(
            !target.is_in_use().await?,
            "{} already holds games or levels; nothing was copied",
            self.target
        );
        source.copy_into(&target).await.context("nothing was copied")?;
        source.close().await;
        target.close().await;
        say(format!("Copied {} into {}", self.database.address, self.target));
        Ok(())
    }
}
