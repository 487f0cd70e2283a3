//! The stated limits. `docs/limits.md` says what happens past each.

/// The longest link that is broken down.
pub const LINK_BYTES: usize = 8 << 20;
/// Layers inside a link, and rounds of repeated decoding.
pub const LAYERS: usize = 16;
/// Shared by all the layers of one link.
pub const INFLATED_BYTES: usize = 16 << 20;
/// Parameters and path segments listed for one link, its layers included. All are counted.
pub const ROWS: usize = 100_000;
/// Objects and arrays inside each other.
pub const JSON_DEPTH: usize = 128;
/// Multiparts inside each other.
pub const MAIL_DEPTH: usize = 16;
/// Places listed for one finding. All are counted.
pub const PLACES: usize = 1_000;
/// A finding with more places than this has no repair.
pub const REPAIRED_PLACES: usize = 100_000;
/// Backslashes, brackets and the like in a link that is checked for paste damage.
pub const DAMAGE_SIGNS: usize = 250_000;
/// Each repair is tried out on the whole link. Those that this does not cover are not offered yet.
pub const RECHECKED_BYTES: usize = 2 * LINK_BYTES;
/// A key, a column's name or a secret's name is kept up to this length.
pub const NAME_BYTES: usize = 100;
/// Names in Redact's list.
pub const LISTED_NAMES: usize = 2_000;
/// All the masked values that are looked for elsewhere.
pub const ECHO_BYTES: usize = 4 << 20;
/// Links in the page's table.
pub const TABLE_ROWS: usize = 3_000_000;
/// Columns for `query:*`, and names that the page's table counts.
pub const COLUMNS: usize = 1_000;
/// The largest file that the page reads.
pub const PAGE_FILE_BYTES: usize = 1 << 30;
/// The largest result that the page copies.
pub const CLIPBOARD_BYTES: usize = 64 << 20;
