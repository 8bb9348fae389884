//! The lines ahead of the splitter, each classified once, when it is first asked for.

use std::collections::VecDeque;
use std::sync::Arc;

use quadrille_sudoku::Symbols;

use crate::classify::{Class, Line};
use crate::decode::Decoder;
use crate::fault::MAX_DOCUMENT;
use crate::options::Options;
use crate::passage::Passage;

/// How far ahead a splitter may look. It sees the end of the input there.
pub(super) const MAX_AHEAD: usize = 20_000;

pub(super) struct Window<'a> {
    pub decoder: Decoder<'a>,
    pub options: Options,
    /// The symbols last declared, by which lines are classified.
    declared: Option<Symbols>,
    ahead: VecDeque<(Arc<Passage>, Option<Arc<Line>>)>,
    bytes_ahead: usize,
    /// Lines up to this one have been tried as a document, and are not one.
    not_documents: usize,
}

impl<'a> Window<'a> {
    pub(super) fn new(decoder: Decoder<'a>, options: Options) -> Self {
        Self {
            decoder,
            options,
            declared: None,
            ahead: VecDeque::new(),
            bytes_ahead: 0,
            not_documents: 0,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.ahead.is_empty()
    }

    pub(super) fn symbols(&self) -> Option<&Symbols> {
        self.options.symbols.as_ref().or(self.declared.as_ref())
    }

    pub(super) fn set_symbols(&mut self, declared: Option<Symbols>) {
        if self.declared != declared {
            self.declared = declared;
            self.reclassify();
        }
    }

    pub(super) fn reclassify(&mut self) {
        self.ahead.iter_mut().for_each(|(_, line)| *line = None);
    }

    /// The line so far ahead, as it was written.
    pub(super) fn raw(&mut self, index: usize) -> Option<Arc<Passage>> {
        while self.ahead.len() <= index {
            if self.ahead.len() >= MAX_AHEAD || self.bytes_ahead > MAX_DOCUMENT {
                return None;
            }
            let line = self.decoder.next_line()?;
            self.bytes_ahead += line.text.len();
            self.ahead.push_back((line, None));
        }
        Some(Arc::clone(&self.ahead[index].0))
    }

    /// The line so far ahead.
    pub(super) fn get(&mut self, index: usize) -> Option<Arc<Line>> {
        let raw = self.raw(index)?;
        let symbols = self.options.symbols.as_ref().or(self.declared.as_ref());
        let may_be_document = raw.line > self.not_documents;
        let classify = || Arc::new(Line::new(raw, symbols, &self.options, may_be_document));
        Some(Arc::clone(self.ahead[index].1.get_or_insert_with(classify)))
    }

    /// The first line from `index` on that is not blank, and its own index.
    pub(super) fn next_filled(&mut self, index: usize) -> Option<(usize, Arc<Line>)> {
        let lines = (index..).map_while(|index| Some((index, self.get(index)?)));
        lines.into_iter().find(|(_, line)| !matches!(line.class, Class::Blank))
    }

    /// Takes the first line.
    pub(super) fn pop(&mut self) -> Option<Arc<Passage>> {
        self.raw(0)?;
        let (line, _) = self.ahead.pop_front()?;
        self.bytes_ahead -= line.text.len();
        Some(line)
    }

    /// Puts back lines that were taken, to be read as text.
    pub(super) fn put_back(&mut self, lines: Vec<Arc<Passage>>) {
        self.not_documents = lines.last().map_or(self.not_documents, |line| line.line);
        for line in lines.into_iter().rev() {
            self.bytes_ahead += line.text.len();
            self.ahead.push_front((line, None));
        }
    }

    /// Forgets the lines ahead.
    pub(super) fn clear(&mut self) {
        self.ahead.clear();
        self.bytes_ahead = 0;
    }
}
