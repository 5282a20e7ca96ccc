use super::{
    Sitter,
    queries::{self, Seating},
};
use crate::{
    ids::RoomId,
    level::Name,
    room::stored::RoomRequest,
    store::{
        Log,
        tests::{chain_of, on_each_database, room_on},
    },
};
use plansza_engine::PlayerId;
use uuid::Uuid;

#[tokio::test]
async fn guests_who_rush_in_get_just_the_free_seats() {
    on_each_database(async |store| {
        let (chain, room) = (chain_of("a"), RoomId(Uuid::new_v4()));
        let (new, anyone) = (room_on(&chain, room), Sitter::Named("Ada".into()));
        queries::create_room(store, &new, &anyone).await.unwrap();
        let rush = futures_util::future::join_all(
            (0..20).map(|_| queries::seat_guest(store, new.invite, &anyone)),
        )
        .await;
        assert_eq!(
            rush.iter().filter(|seating| matches!(seating, Ok(Seating::Seated(..)))).count(),
            7
        );
        assert_eq!(rush.iter().filter(|seating| matches!(seating, Ok(Seating::Full))).count(), 13);
        assert!(queries::remove_guest(store, room, PlayerId(2)).await.unwrap());
        let requests = store.requests(room).await.unwrap();
        assert_eq!(
            requests[..2],
            [RoomRequest::Remove(PlayerId(2)), RoomRequest::Seat(PlayerId(2), "".into())]
        );
    })
    .await;
}

#[tokio::test]
async fn the_host_is_whoever_has_stayed_longest_and_only_a_removal_is_remembered() {
    on_each_database(async |store| {
        let (chain, room) = (chain_of("a"), RoomId(Uuid::new_v4()));
        let (new, anyone) = (room_on(&chain, room), Sitter::Named("Ada".into()));
        let ada = queries::create_room(store, &new, &anyone).await.unwrap();
        let ada = queries::session(store, ada).await.unwrap().unwrap();
        let join = async || match queries::seat_guest(store, new.invite, &anyone).await.unwrap() {
            Seating::Seated(id, _) => queries::session(store, id).await.unwrap(),
            _ => None,
        };
        let (bo, cy) = (join().await.unwrap(), join().await.unwrap());

        queries::remove_guest(store, room, bo.player).await.unwrap();
        queries::leave(store, &ada).await.unwrap();
        assert!(queries::hosting(store, &cy).await.unwrap().is_some());
        assert!(queries::was_removed(store, bo.id).await.unwrap());
        assert!(!queries::was_removed(store, ada.id).await.unwrap());
        queries::leave(store, &cy).await.unwrap();
        assert!(join().await.is_none());
        let name = Name::new("a").unwrap();
        assert_eq!(queries::published_as(store, &name).await.unwrap(), []);
    })
    .await;
}
