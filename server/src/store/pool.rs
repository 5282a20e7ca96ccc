//! Connections on which every query has a deadline.
//!
//! A connection to PostgreSQL can go silent without being closed, as in a failover. sqlx would wait
//! on it for ever, and its place in the pool would never be freed.

use super::{Dialect, Result};
use crate::resources::AddressQueues;
use futures_util::{
    FutureExt, StreamExt, TryStreamExt,
    future::BoxFuture,
    stream::{self, BoxStream},
};
use sqlx::{
    Any, AnyConnection, AnyPool, Describe, Either, Execute, Executor, SqlStr,
    any::{AnyQueryResult, AnyRow, AnyStatement, AnyTypeInfo},
    pool::PoolConnection,
};
use std::{
    io,
    ops::{Deref, DerefMut},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};
use tokio::{sync::OwnedSemaphorePermit, time::timeout};

/// How long an address may wait behind its own queries.
const MOST_WAIT: Duration = Duration::from_secs(30);

#[derive(Clone, Debug)]
pub struct Pool {
    connections: AnyPool,
    dialect: Dialect,
    last_answer: Arc<Mutex<Instant>>,
    queues: Option<Arc<AddressQueues>>,
}

/// A connection that goes back to its pool when it is dropped, unless it has gone silent.
#[derive(Debug)]
pub struct Connection {
    /// Only `drop` takes it.
    held: Option<PoolConnection<Any>>,
    pool: Pool,
    deadline: Deadline,
    in_transaction: bool,
    _of_address: Option<OwnedSemaphorePermit>,
}

/// It is rolled back if it is dropped before its commit.
pub struct Transaction(Connection);

/// How long the database may take for each part of an answer, and whether it has kept to that.
#[derive(Debug)]
struct Deadline {
    time: Duration,
    was_met: bool,
    was_missed: bool,
}

impl Deadline {
    async fn wait<T>(&mut self, answer: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
        let answer = timeout(self.time, answer).await;
        self.was_met |= matches!(answer, Ok(Ok(_)));
        self.was_missed |= answer.is_err();
        answer.unwrap_or_else(|_| Err(no_answer()))
    }
}

pub(super) fn no_answer() -> sqlx::Error {
    io::Error::new(io::ErrorKind::TimedOut, "no answer came in time").into()
}

impl Pool {
    pub(super) fn new(connections: AnyPool, dialect: Dialect) -> Self {
        Self { connections, dialect, last_answer: Arc::new(Instant::now().into()), queues: None }
    }

    /// An address gets one connection at a time, so that its queries can't block those of others.
    pub(super) fn one_per_address(self) -> Self {
        Self { queues: Some(Arc::new(AddressQueues::new(1, MOST_WAIT))), ..self }
    }

    pub async fn acquire(&self) -> sqlx::Result<Connection> {
        let _of_address = match &self.queues {
            Some(queues) => queues.in_time(queues.wait()).await.map_err(io::Error::other)?,
            None => None,
        };
        let held = Some(self.connections.acquire().await?);
        let deadline =
            Deadline { time: self.dialect.deadline(), was_met: false, was_missed: false };
        Ok(Connection { held, pool: self.clone(), deadline, in_transaction: false, _of_address })
    }

    /// The time since a query last succeeded.
    pub(super) fn silence(&self) -> Duration {
        self.last_answer.lock().expect("nothing panics while it notes the time").elapsed()
    }

    pub(super) async fn close(&self) {
        self.connections.close().await;
    }
}

impl Connection {
    /// For work that takes longer the larger the database is.
    pub(super) fn with_deadline(mut self, time: Duration) -> Self {
        self.deadline.time = time;
        self
    }

    pub(super) async fn begin(mut self, statement: &'static str) -> Result<Transaction> {
        // It is set first, because the statement may be carried out although this call is cancelled.
        self.in_transaction = true;
        self.execute(statement).await?;
        Ok(Transaction(self))
    }

    fn parts(&mut self) -> (&mut AnyConnection, &mut Deadline) {
        (self.held.as_mut().expect("it has not been dropped"), &mut self.deadline)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let Some(mut held) = self.held.take() else { return };
        if let (true, Ok(mut last_answer)) = (self.deadline.was_met, self.pool.last_answer.lock()) {
            *last_answer = Instant::now();
        }
        let time = match self.pool.dialect {
            // A late statement goes on in its thread. The pool must wait for it, or a later write
            // on a new connection could overtake it.
            Dialect::Sqlite if !self.in_transaction => return,
            Dialect::Sqlite => Duration::MAX,
            Dialect::Postgres if self.deadline.was_missed => return drop(held.detach()),
            Dialect::Postgres => self.pool.dialect.deadline(),
        };
        // The pool pings a connection that comes back, so that needs a deadline too.
        held.close_on_drop();
        let must_roll_back = self.in_transaction;
        tokio::spawn(timeout(time, async move {
            if !must_roll_back || held.execute("ROLLBACK").await.is_ok() {
                held.return_to_pool().await;
            }
        }));
    }
}

impl Transaction {
    pub async fn commit(mut self) -> Result<()> {
        self.0.execute("COMMIT").await?;
        self.0.in_transaction = false;
        Ok(())
    }
}

impl Deref for Transaction {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.0
    }
}

impl DerefMut for Transaction {
    fn deref_mut(&mut self) -> &mut Connection {
        &mut self.0
    }
}

type Answers<'e> = BoxStream<'e, sqlx::Result<Either<AnyQueryResult, AnyRow>>>;
type Answer<'e, T> = BoxFuture<'e, sqlx::Result<T>>;

impl<'c> Executor<'c> for &'c mut Connection {
    type Database = Any;

    fn fetch_many<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(self, query: E) -> Answers<'e>
    where
        'c: 'e,
    {
        let (connection, deadline) = self.parts();
        let state = (connection.fetch_many(query), deadline);
        stream::try_unfold(state, |(mut answers, deadline)| async move {
            let next = deadline.wait(answers.try_next()).await?;
            Ok(next.map(|next| (next, (answers, deadline))))
        })
        .boxed()
    }

    fn fetch_optional<'e, 'q: 'e, E>(self, query: E) -> Answer<'e, Option<AnyRow>>
    where
        'c: 'e,
        E: 'q + Execute<'q, Any>,
    {
        let (connection, deadline) = self.parts();
        deadline.wait(connection.fetch_optional(query)).boxed()
    }

    fn prepare_with<'e>(self, sql: SqlStr, types: &'e [AnyTypeInfo]) -> Answer<'e, AnyStatement>
    where
        'c: 'e,
    {
        let (connection, deadline) = self.parts();
        deadline.wait(connection.prepare_with(sql, types)).boxed()
    }

    fn describe<'e>(self, sql: SqlStr) -> Answer<'e, Describe<Any>>
    where
        'c: 'e,
    {
        let (connection, deadline) = self.parts();
        deadline.wait(connection.describe(sql)).boxed()
    }
}

impl<'p> Executor<'p> for &'p Pool {
    type Database = Any;

    fn fetch_many<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(self, query: E) -> Answers<'e>
    where
        'p: 'e,
    {
        let all = async move {
            let answers: Vec<_> = self.acquire().await?.fetch_many(query).try_collect().await?;
            Ok::<_, sqlx::Error>(stream::iter(answers).map(Ok::<_, sqlx::Error>))
        };
        stream::once(all).try_flatten().boxed()
    }

    fn fetch_optional<'e, 'q: 'e, E>(self, query: E) -> Answer<'e, Option<AnyRow>>
    where
        'p: 'e,
        E: 'q + Execute<'q, Any>,
    {
        async move { self.acquire().await?.fetch_optional(query).await }.boxed()
    }

    fn prepare_with<'e>(self, sql: SqlStr, types: &'e [AnyTypeInfo]) -> Answer<'e, AnyStatement>
    where
        'p: 'e,
    {
        async move { self.acquire().await?.prepare_with(sql, types).await }.boxed()
    }

    fn describe<'e>(self, sql: SqlStr) -> Answer<'e, Describe<Any>>
    where
        'p: 'e,
    {
        async move { self.acquire().await?.describe(sql).await }.boxed()
    }
}
