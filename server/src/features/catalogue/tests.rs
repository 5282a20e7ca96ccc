use super::{
    boards::Upload,
    queries::{self, Publisher},
};
use crate::{
    level::{Name, Pack},
    store::{
        Levels,
        tests::{level, on_each_database},
    },
};

#[tokio::test]
async fn an_upgrade_refreshes_a_pack_but_not_what_an_admin_changed() {
    on_each_database(async |store| {
        let pack = Pack::new(Some("built-in")).unwrap();
        let release = |names: &[&str], comment| {
            names.iter().map(|name| Upload::new(&pack, level(name, comment))).collect::<Vec<_>>()
        };
        queries::publish(
            store,
            &pack,
            &release(&["dropped", "edited", "plain", "retired"], "old"),
            Publisher::Upgrade,
        )
        .await
        .unwrap();
        queries::publish(
            store,
            &pack,
            &release(&["edited", "own"], "mine"),
            Publisher::Admin { replace: true },
        )
        .await
        .unwrap();
        queries::retire(store, &pack, &Name::new("retired").unwrap()).await.unwrap();
        queries::publish(
            store,
            &pack,
            &release(&["added", "edited", "plain", "retired"], "new"),
            Publisher::Upgrade,
        )
        .await
        .unwrap();

        let mut found = Vec::new();
        let levels = queries::levels_changed_after(store, None).await.unwrap();
        for level in levels.iter().filter(|level| !level.retired) {
            let file = String::from_utf8(store.file(level.id).await.unwrap()).unwrap();
            found.push(format!("{} {}", level.summary.name, file.lines().next().unwrap()));
        }
        found.sort();
        assert_eq!(found, ["added #new", "edited #mine", "own #mine", "plain #new"]);
        let ids: Vec<_> = levels.iter().map(|level| level.id).collect();
        assert_eq!(queries::versions_beside(store, &ids).await.unwrap().len(), 8);
    })
    .await;
}
