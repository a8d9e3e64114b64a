package outline

import "bytes"

// A token is a word, a literal or one byte of punctuation.
type token struct {
	Span
	class class
}

// A class is a punctuation byte or one of the constants below. A newline that
// ends a statement has the class ';'.
type class byte

const (
	eof class = iota
	word
	literal
	// postfix is ++ or --.
	postfix
	ellipsis
)

// A scanner splits Go source just finely enough to find declarations and names.
// It accepts any input: on broken source it ends early, and go/parser tells why.
type scanner struct {
	src []byte
	pos int
	// ends is set when a newline here would end a statement.
	ends bool
}

var wordByte, structural = func() (words, marks [256]bool) {
	for c := range words {
		words[c] = c >= 0x80 || c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
	}
	for _, c := range "()[]{}\"'`/" {
		marks[c] = true
	}
	return words, marks
}()

func (s *scanner) text(t token) []byte { return s.src[t.Start:t.End] }

func (s *scanner) is(t token, keyword string) bool {
	return t.class == word && string(s.text(t)) == keyword
}

func (s *scanner) next() token {
	for s.pos < len(s.src) {
		start, c := s.pos, s.src[s.pos]
		s.pos++
		kind := class(c)
		switch {
		case wordByte[c]:
			for s.pos < len(s.src) && wordByte[s.src[s.pos]] {
				s.pos++
			}
			kind = word
			if c <= '9' {
				kind = literal
				s.accept(".")
			}
		case c == '\n' && s.ends:
			kind = ';'
		case c <= ' ':
			continue
		case c == '/' && s.comment():
			// A comment that spans lines counts as a newline.
			if !s.ends || !bytes.Contains(s.src[start:s.pos], []byte("\n")) {
				continue
			}
			kind = ';'
		case c == '"' || c == '\'' || c == '`':
			s.quoted(c)
			kind = literal
		case c == '.' && s.accept(".."):
			kind = ellipsis
		case c == '+' && s.accept("+") || c == '-' && s.accept("-"):
			kind = postfix
		}
		s.ends = kind == word || kind == literal || kind == postfix || kind == ')' || kind == ']' || kind == '}'
		return token{Span{start, s.pos}, kind}
	}
	return token{Span{s.pos, s.pos}, eof}
}

func (s *scanner) accept(text string) bool {
	ok := len(s.src)-s.pos >= len(text) && string(s.src[s.pos:s.pos+len(text)]) == text
	if ok {
		s.pos += len(text)
	}
	return ok
}

// comment skips the rest of a comment, if the slash just read began one.
func (s *scanner) comment() bool {
	switch {
	case s.accept("/"):
		s.seek('\n')
	case s.accept("*"):
		if i := bytes.Index(s.src[s.pos:], []byte("*/")); i >= 0 {
			s.pos += i + len("*/")
		} else {
			s.pos = len(s.src)
		}
	default:
		return false
	}
	return true
}

func (s *scanner) seek(c byte) {
	if i := bytes.IndexByte(s.src[s.pos:], c); i >= 0 {
		s.pos += i
	} else {
		s.pos = len(s.src)
	}
}

// quoted skips the rest of a string or rune literal.
func (s *scanner) quoted(quote byte) {
	if quote == '`' {
		s.seek(quote)
		s.accept("`")
		return
	}
	i := s.pos
	for ; i < len(s.src) && s.src[i] != quote && s.src[i] != '\n'; i++ {
		if s.src[i] == '\\' {
			i++
		}
	}
	s.pos = min(i+1, len(s.src))
}

// skipNested moves past the bracket that closes the one just read. Most bytes
// of a dependency are seen only here, so it makes no tokens.
func (s *scanner) skipNested() {
	s.ends = true
	src, i := s.src, s.pos
	for depth := 1; depth > 0 && i < len(src); {
		c := src[i]
		i++
		if !structural[c] {
			continue
		}
		switch c {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case '/':
			s.pos = i
			s.comment()
			i = s.pos
		default:
			s.pos = i
			s.quoted(c)
			i = s.pos
		}
	}
	s.pos = i
}

// flat returns the next token. Of an opening bracket it also skips the contents and the closer.
func (s *scanner) flat() token {
	t := s.next()
	if t.class == '(' || t.class == '[' || t.class == '{' {
		s.skipNested()
		t.End = s.pos
	}
	return t
}
