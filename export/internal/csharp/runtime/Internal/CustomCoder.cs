namespace Repwright.Internal
{
    /// <summary>Runs a game's serializer. A custom value's state is a pair: the number of its full bits, and those as bytes.</summary>
    internal abstract class CustomCoder
    {
        /// <summary>The Golomb order of a custom value's length.</summary>
        public const int LengthOrder = 5;

        public CustomDef Custom;

        /// <summary>Needs no coder: without one, it writes a length of 0, which the server takes for the default.</summary>
        public static void Write(BitWriter writer, TypeDef type, in Value state)
        {
            int length = type.Coder == null ? 0 : (int)state[0].Int;
            if (type.Schema.CustomLengths) writer.WriteGolomb((ulong)length, LengthOrder);
            if (length > 0) writer.Append(state[1].Bytes, length);
        }

        /// <summary>The default state of a type with no `like`.</summary>
        public abstract Value Initial();

        public abstract Value Quantize(in Value plain);

        public abstract Value Dequantize(in Value state);

        /// <summary>Reads a change, or a full value if the baseline does not exist.</summary>
        public abstract Value Read(BitReader reader, in Value baseline);
    }

    internal sealed class CustomCoder<T> : CustomCoder
    {
        private readonly Serializer<T> serializer;

        /// <summary>Null for a type with no `like`.</summary>
        private readonly Converter<T> like;
        private readonly ConverterContext context;
        private readonly BitWriter writer = new BitWriter();
        private readonly BitReader stateReader = new BitReader();
        private T given;

        public CustomCoder(Serializer<T> serializer, Converter<T> like, ConverterContext context)
        {
            this.serializer = serializer;
            this.like = like;
            this.context = context;
        }

        public override Value Initial() => StateOf(serializer.Initial);

        public override Value Quantize(in Value plain)
        {
            if (like == null) return plain;
            like.Load(plain, ref given, context);
            return StateOf(given);
        }

        public override Value Dequantize(in Value state) => like == null ? state : like.Store(ValueOf(state), context);

        public override Value Read(BitReader reader, in Value baseline)
        {
            serializer.Rewrite(reader, baseline.Exists ? ReaderOf(baseline) : null, writer);
            return Written();
        }

        public Value StateOf(T value)
        {
            serializer.WriteValue(writer.Clear(), value);
            return Written();
        }

        public T ValueOf(in Value state) => serializer.ReadValue(ReaderOf(state));

        private Value Written() => context.Scratch.Pair(context.Scratch.Int(writer.Length), context.Scratch.Text(writer.Bytes));

        private BitReader ReaderOf(in Value state)
        {
            writer.Clear().Append(state[1].Bytes, (int)state[0].Int);
            return writer.ReadWith(stateReader);
        }
    }
}
