use super::queries::{self, Seating, Session};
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
        let (new, host) = (room_on(&chain, room), Session::new(room, PlayerId::HOST, "Ada".into()));
        queries::create_room(store, &new, &host).await.unwrap();
        let rush = futures_util::future::join_all(
            (0..20).map(|_| queries::seat_guest(store, new.invite, "guest".into())),
        )
        .await;
        assert_eq!(
            rush.iter().filter(|seating| matches!(seating, Ok(Seating::Seated(_)))).count(),
            7
        );
        assert_eq!(rush.iter().filter(|seating| matches!(seating, Ok(Seating::Full))).count(), 13);
        assert!(queries::remove_guest(store, room, PlayerId(2)).await.unwrap());
        let requests = store.requests(room).await.unwrap();
        assert_eq!(
            requests[..2],
            [RoomRequest::Remove(PlayerId(2)), RoomRequest::Seat(PlayerId(2), "guest".into())]
        );
    })
    .await;
}

#[tokio::test]
async fn the_host_is_whoever_has_stayed_longest_and_only_a_removal_is_remembered() {
    on_each_database(async |store| {
        let (chain, room) = (chain_of("a"), RoomId(Uuid::new_v4()));
        let (new, ada) = (room_on(&chain, room), Session::new(room, PlayerId::HOST, "Ada".into()));
        queries::create_room(store, &new, &ada).await.unwrap();
        let join = async || match queries::seat_guest(store, new.invite, "".into()).await.unwrap() {
            Seating::Seated(session) => Some(session),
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
