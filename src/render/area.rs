//! Rectangles of pixels.

use std::ops::Range;

use image::RgbaImage;

/// The pixels from `left` and `top` up to, but without, `right` and `bottom`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub fn of(image: &RgbaImage) -> Self {
        Self { left: 0, top: 0, right: image.width() as i32, bottom: image.height() as i32 }
    }

    pub fn within(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    pub fn spanning(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self {
            left,
            top,
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The least area around some, or else one pixel, since a file's frame cannot be empty.
    pub fn around(areas: impl IntoIterator<Item = Self>) -> Self {
        let pixel = Self { left: 0, top: 0, right: 1, bottom: 1 };
        areas.into_iter().reduce(Self::spanning).unwrap_or(pixel)
    }

    /// The least part of this area that holds every pair that passes a test, of two images' pixels.
    pub fn narrowed<T>(
        self,
        whole: Self,
        [old, new]: [&[T]; 2],
        passes: impl Fn((&T, &T)) -> bool,
    ) -> Option<Self> {
        let in_row = |(row, top): (Range<usize>, i32)| {
            let pairs = || old[row.clone()].iter().zip(&new[row.clone()]);
            let (first, last) = (pairs().position(&passes)?, pairs().rposition(&passes)?);
            let (left, right) = (self.left + first as i32, self.left + last as i32 + 1);
            Some(Self { left, top, right, bottom: top + 1 })
        };
        self.rows_in(whole).zip(self.top..).filter_map(in_row).reduce(Self::spanning)
    }

    pub fn width(self) -> usize {
        (self.right - self.left) as usize
    }

    pub fn height(self) -> usize {
        (self.bottom - self.top) as usize
    }

    /// Where each row of this area lies among the pixels of an area around it.
    pub fn rows_in(self, outer: Self) -> impl Iterator<Item = Range<usize>> {
        (self.top..self.bottom).map(move |y| {
            let start =
                (y - outer.top) as usize * outer.width() + (self.left - outer.left) as usize;
            start..start + self.width()
        })
    }
}
