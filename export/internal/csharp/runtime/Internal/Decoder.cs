namespace Repwright.Internal
{
    using System.Collections.Generic;
    using Row = Scratch.Row;

    /// <summary>What the decoders of one schema share.</summary>
    internal sealed class Decoding
    {
        public readonly Scratch Scratch;
        public readonly Pace Pace = new Pace();
        private readonly Dictionary<string, FittedEntry> fitted;

        public Decoding(SchemaDef schema, Scratch scratch)
        {
            fitted = schema.Fitted;
            Scratch = scratch;
        }

        public FittedEntry Fitted(string name) => fitted.TryGetValue(name, out FittedEntry entry) ? entry : null;

        /// <summary>Makes the decoder for one use of a type. Its name, such as "Pawn.aim.yaw", is that of its fitted entry.</summary>
        public Decoder DecoderOf(TypeDef type, string name) => type.Kind switch
        {
            Kind.String or Kind.Bytes => new TextDecoder(type, this),
            Kind.Array or Kind.Map => new ListDecoder(type, name, this),
            Kind.Struct => new StructDecoder(type, name, this),
            Kind.OneOf => new OneOfDecoder(type, name, this),
            Kind.Custom => new CustomDecoder(type, this),
            _ when type.Kind == Kind.Bool || type.Predict == Predict.None => new WholeDecoder(type, this),
            Kind.Quat => new QuatDecoder(type, Fitted(name), this),
            _ when type.IsIeee => new FloatDecoder(type, Fitted(name), this),
            _ => new LanesDecoder(type, Fitted(name), this),
        };
    }

    /// <summary>Reads the states of one use of a type.</summary>
    internal abstract class Decoder
    {
        protected readonly TypeDef Type;
        protected readonly Scratch Scratch;
        protected readonly Pace Pace;

        protected Decoder(TypeDef type, Decoding decoding)
        {
            Type = type;
            Scratch = decoding.Scratch;
            Pace = decoding.Pace;
        }

        /// <summary>Gives one item of some containers, back to the first that lacks it.</summary>
        public static Row HistoryOf(in Row past, int item, Scratch scratch)
        {
            Row items = scratch.NewRow(past.Count);
            int depth = 0;
            for (; depth < past.Count; depth++)
            {
                Value state = past[depth][item];
                if (!state.Exists) break;
                items[depth] = state;
            }
            return items.First(depth);
        }

        /// <summary>Reads a change against some states, newest first. With none, it reads a full value.</summary>
        public abstract Value Read(BitReader reader, in Row past);

        /// <summary>Reads a field that the client holds no state of, and that differs from its default.</summary>
        public virtual Value ReadFresh(BitReader reader) => Read(reader, default);
    }

    internal sealed class TextDecoder : Decoder
    {
        public TextDecoder(TypeDef type, Decoding decoding) : base(type, decoding)
        {
        }

        public override Value Read(BitReader reader, in Row past)
        {
            Value text = Scratch.Text(reader.ReadUpTo(Type.Max));
            reader.ReadBytes(text.Bytes);
            Check.That(Type.Kind == Kind.Bytes || Utf8.IsValid(text.Bytes), "a string is not UTF-8");
            return text;
        }
    }

    internal sealed class CustomDecoder : Decoder
    {
        public CustomDecoder(TypeDef type, Decoding decoding) : base(type, decoding)
        {
        }

        public override Value Read(BitReader reader, in Row past)
        {
            int end = reader.End;
            if (Type.Schema.CustomLengths)
            {
                int length = reader.ReadGolomb(CustomCoder.LengthOrder, int.MaxValue);
                Check.That(length <= reader.Left, "it ends early");
                reader.End = reader.Position + length;
            }
            if (Type.Coder == null) reader.Skip(reader.Left);
            Value state = Type.Coder?.Read(reader, past.Count > 0 ? past[0] : default) ?? Type.DefaultState;
            Check.That(!Type.Schema.CustomLengths || reader.Left == 0, "a custom value is shorter than its length");
            reader.End = end;
            return state;
        }
    }
}
