//! The cheapest way to give each row a column of its own, by the Hungarian method. It is called
//! millions of times for a few boxes, and the crates that offer it allocate for each.

/// Exceeds any sum of real costs.
const FORBIDDEN: i32 = 1 << 23;

#[derive(Clone, Copy, Default)]
struct Column {
    price: i32,
    /// The row that has it, counted from 1.
    row: usize,
    /// In the search for a path: the least cost of getting here, the column before, and whether it is final.
    slack: i32,
    before: usize,
    is_settled: bool,
}

#[derive(Default)]
pub(super) struct Assignment {
    /// The first of each stands for none.
    row_prices: Vec<i32>,
    columns: Vec<Column>,
}

impl Assignment {
    /// There are no more rows than columns. `None` if every way has a pair with no `cost`.
    pub fn cheapest(
        &mut self,
        [rows, count]: [usize; 2],
        cost: impl Fn(usize, usize) -> Option<u16>,
    ) -> Option<u32> {
        let Self { row_prices, columns } = self;
        row_prices.clear();
        row_prices.resize(rows + 1, 0);
        columns.clear();
        columns.resize(count + 1, Column::default());
        for new in 1..=rows {
            columns.iter_mut().for_each(|it| (it.slack, it.is_settled) = (i32::MAX, false));
            columns[0].row = new;
            let mut last = 0;
            while columns[last].row != 0 {
                columns[last].is_settled = true;
                let (row, mut least, mut next) = (columns[last].row, i32::MAX, 0);
                for (index, column) in
                    columns.iter_mut().enumerate().filter(|(_, it)| !it.is_settled)
                {
                    let own = cost(row - 1, index - 1).map_or(FORBIDDEN, i32::from);
                    if own - row_prices[row] - column.price < column.slack {
                        (column.slack, column.before) =
                            (own - row_prices[row] - column.price, last);
                    }
                    if column.slack < least {
                        (least, next) = (column.slack, index);
                    }
                }
                for column in columns.iter_mut() {
                    if column.is_settled {
                        row_prices[column.row] += least;
                        column.price -= least;
                    } else {
                        column.slack -= least;
                    }
                }
                last = next;
            }
            while last != 0 {
                let before = columns[last].before;
                (columns[last].row, last) = (columns[before].row, before);
            }
        }
        Some(-columns[0].price).filter(|&total| total < FORBIDDEN).map(|total| total as u32)
    }
}
