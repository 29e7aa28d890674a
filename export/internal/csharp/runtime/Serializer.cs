namespace Repwright
{
    /// <summary>Makes the serializer of a custom type. It runs when a client is made.</summary>
    /// <param name="config">The type's <c>config</c> as JSON, or an empty string.</param>
    /// <param name="version">The type's <c>version</c>.</param>
    public delegate Serializer<TValue> SerializerFactory<TValue>(string config, int version);

    /// <summary>The twin of a Go serializer. Derive from <see cref="Serializer{TValue, TState}"/>.</summary>
    /// <typeparam name="TValue">The type of the custom type's <c>like</c>, or <see cref="object"/> if it has none.</typeparam>
    public abstract class Serializer<TValue>
    {
        internal Serializer()
        {
        }

        /// <summary>For a type with no <c>like</c>: the value that Go's zero value stands for.</summary>
        public virtual TValue Initial => default;

        internal abstract void WriteValue(BitWriter writer, TValue value);

        internal abstract TValue ReadValue(BitReader reader);

        /// <summary>Reads a state, as a change if there is a baseline, and replaces what the writer holds with its full bits.</summary>
        internal abstract void Rewrite(BitReader reader, BitReader baseline, BitWriter writer);
    }

    /// <summary>The twin of a Go serializer's steps.</summary>
    /// <typeparam name="TValue">The game's value.</typeparam>
    /// <typeparam name="TState">What goes on the wire. It may be the same type.</typeparam>
    public abstract class Serializer<TValue, TState> : Serializer<TValue>
    {
        /// <summary>Turns the game's value into a state.</summary>
        public abstract TState Quantize(TValue value);

        /// <summary>Turns a state into the game's value.</summary>
        public abstract TValue Dequantize(TState state);

        /// <summary>Writes a state, whole.</summary>
        public abstract void Write(BitWriter writer, TState state);

        /// <summary>Reads a state, whole. Throw on any bits that <see cref="Write"/> could not have written.</summary>
        public abstract TState Read(BitReader reader);

        /// <summary>Override it if the Go serializer has <c>WriteChange</c>.</summary>
        public virtual TState ReadChange(BitReader reader, TState baseline) => Read(reader);

        internal override void WriteValue(BitWriter writer, TValue value) => Write(writer, Quantize(value));

        internal override TValue ReadValue(BitReader reader) => Dequantize(Read(reader));

        internal override void Rewrite(BitReader reader, BitReader baseline, BitWriter writer)
        {
            TState state = baseline == null ? Read(reader) : ReadChange(reader, Read(baseline));
            Write(writer.Clear(), state);
        }
    }
}
