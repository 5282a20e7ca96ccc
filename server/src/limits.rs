//! What one client may ask of the server. Each default lies above what a class of 200 needs.

use humantime::parse_duration;
use std::{
    num::{NonZeroU32, ParseIntError},
    time::Duration,
};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Lift every limit that counts per second, per minute or per address, but not the totals
    #[arg(long, env = "PLANSZA_NO_RATE_LIMITS", value_parser = clap::builder::FalseyValueParser::new())]
    pub no_rate_limits: bool,
    /// Whether players may publish levels, and whether those wait for an admin's review
    #[arg(long, env = "PLANSZA_SHELF", value_name = "MODE", default_value = "review")]
    pub shelf: ShelfMode,
    /// The memory that the process stays under; at least 1536 lets every level be played
    #[arg(long, env = "PLANSZA_MEMORY_MIB", value_name = "N", default_value_t = 1536, value_parser = mebibytes)]
    pub memory_mib: usize,
    /// The size of the database past which only the admin can store more
    #[arg(long, env = "PLANSZA_STORAGE_MIB", value_name = "N", default_value_t = 32_768, value_parser = mebibytes)]
    pub storage_mib: usize,
    /// What one address may store in a day
    #[arg(long, env = "PLANSZA_STORAGE_MIB_PER_DAY", value_name = "N", default_value_t = 128, value_parser = mebibytes)]
    pub storage_mib_per_day: usize,
    /// The largest WebSocket message
    #[arg(long, env = "PLANSZA_MESSAGE_BYTES", value_name = "N", default_value_t = 4096)]
    pub message_bytes: usize,
    /// Moves and other messages from one socket; twice as many may come at once
    #[arg(long, env = "PLANSZA_MOVES_PER_SECOND", value_name = "N", default_value = "60")]
    pub moves_per_second: NonZeroU32,
    /// New sessions from one address; it may make or change profiles three times as often
    #[arg(long, env = "PLANSZA_SESSIONS_PER_MINUTE", value_name = "N", default_value = "600")]
    pub sessions_per_minute: NonZeroU32,
    /// Save files and drafts from one address
    #[arg(long, env = "PLANSZA_UPLOADS_PER_MINUTE", value_name = "N", default_value = "300")]
    pub uploads_per_minute: NonZeroU32,
    /// Runs of the editor's solver from one address
    #[arg(long, env = "PLANSZA_SOLVES_PER_MINUTE", value_name = "N", default_value = "600")]
    pub solves_per_minute: NonZeroU32,
    /// Wrong admin tokens from one address, after which the right one must wait too
    #[arg(long, env = "PLANSZA_WRONG_TOKENS_PER_MINUTE", value_name = "N", default_value = "20")]
    pub wrong_tokens_per_minute: NonZeroU32,
    /// Wrong pairing and contest codes from one address, after which a right one must wait too
    #[arg(long, env = "PLANSZA_WRONG_CODES_PER_MINUTE", value_name = "N", default_value = "60")]
    pub wrong_codes_per_minute: NonZeroU32,
    /// Open WebSockets, if the limit on open files allows so many
    #[arg(long, env = "PLANSZA_SOCKETS", value_name = "N", default_value_t = 20_000)]
    pub sockets: usize,
    /// Open WebSockets from one address
    #[arg(long, env = "PLANSZA_SOCKETS_PER_ADDRESS", value_name = "N", default_value_t = 1000)]
    pub sockets_per_address: usize,
    /// Watchers of one room
    #[arg(long, env = "PLANSZA_WATCHERS", value_name = "N", default_value_t = 250)]
    pub watchers: u32,
    /// Time to send a request's headers
    #[arg(long, env = "PLANSZA_HEADER_TIME", value_name = "TIME", default_value = "10s", value_parser = parse_duration)]
    pub header_time: Duration,
    /// Time to send `hello`
    #[arg(long, env = "PLANSZA_HELLO_TIME", value_name = "TIME", default_value = "10s", value_parser = parse_duration)]
    pub hello_time: Duration,
    /// How long a client may leave a frame unread before it is dropped
    #[arg(long, env = "PLANSZA_STALL_TIME", value_name = "TIME", default_value = "10s", value_parser = parse_duration)]
    pub stall_time: Duration,
    /// The longest silence on a socket; keep it below the proxy's idle timeout
    #[arg(long, env = "PLANSZA_PULSE_TIME", value_name = "TIME", default_value = "20s", value_parser = parse_duration)]
    pub pulse_time: Duration,
    /// How long the solver looks for a hint, or for a draft's winning line
    #[arg(long, env = "PLANSZA_SOLVE_TIME", value_name = "TIME", default_value = "5s", value_parser = parse_duration)]
    pub solve_time: Duration,
    /// How long the real-time clock runs without a move
    #[arg(long, env = "PLANSZA_PAUSE_AFTER", value_name = "TIME", default_value = "10m", value_parser = parse_duration)]
    pub pause_after: Duration,
    /// How long a room stays in memory with nobody in it
    #[arg(long, env = "PLANSZA_UNLOAD_AFTER", value_name = "TIME", default_value = "1m", value_parser = parse_duration)]
    pub unload_after: Duration,
    /// How long a game in which no move was made is kept, and a profile that holds nothing
    #[arg(long, env = "PLANSZA_KEEP_UNPLAYED", value_name = "TIME", default_value = "7days", value_parser = parse_duration)]
    pub keep_unplayed: Duration,
    /// How long a draft's link lasts after it was last used
    #[arg(long, env = "PLANSZA_KEEP_DRAFTS", value_name = "TIME", default_value = "30days", value_parser = parse_duration)]
    pub keep_drafts: Duration,
    /// How long a played game is kept after it was last opened [default: for ever]
    #[arg(long, env = "PLANSZA_KEEP_PLAYED", value_name = "TIME", value_parser = parse_duration)]
    pub keep_played: Option<Duration>,
    /// Keep the rankings, stars and medals of the games that --keep-played deletes
    #[arg(long, env = "PLANSZA_KEEP_RECORDS", value_parser = clap::builder::FalseyValueParser::new())]
    pub keep_records: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum ShelfMode {
    Review,
    Open,
    Off,
}

/// Any number that still fits once it is turned into bytes.
fn mebibytes(text: &str) -> Result<usize, ParseIntError> {
    Ok(text.parse::<usize>()?.min(usize::MAX >> 22))
}

#[cfg(test)]
impl Default for Limits {
    /// The defaults of the flags.
    fn default() -> Self {
        use clap::{Args, Command, FromArgMatches};
        let matches = Self::augment_args(Command::new("plansza")).get_matches_from(["plansza"]);
        Self::from_arg_matches(&matches).unwrap()
    }
}
