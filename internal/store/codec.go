package store

import (
	"slices"

	"github.com/klauspost/compress/zstd"
)

// A codec compresses findings and samples, which repeat themselves. It is safe for concurrent use.
type codec struct {
	encoder *zstd.Encoder
	decoder *zstd.Decoder
}

func newCodec() codec {
	// Both fail only for options that are not valid.
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<18))
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(64<<20))
	return codec{encoder, decoder}
}

// compress lets go of the spare room that the encoder allocates, as much as the data is long.
func (c codec) compress(data []byte) []byte { return slices.Clone(c.encoder.EncodeAll(data, nil)) }

func (c codec) decompress(data []byte) ([]byte, error) { return c.decoder.DecodeAll(data, nil) }
