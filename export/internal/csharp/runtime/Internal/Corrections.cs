namespace Repwright.Internal
{
    using System;
    using System.Text;

    /// <summary>Tells the server when a field was predicted wrongly, so that its tools can show why.</summary>
    internal sealed class Corrections
    {
        /// <summary>The least seconds between two reports.</summary>
        private const double ReportEvery = 0.1;

        /// <summary>A prediction starts from quantized values, so it may be off by two steps. Below the noise, any is right.</summary>
        private const double ErrorsTolerated = 4, FloatNoise = 1e-4;
        private const int CorrectionType = 0;

        private readonly World world;
        private readonly BitWriter content = new BitWriter();
        private readonly Block block = new Block(BlockKind.Extensions);
        private double notUntil = double.NegativeInfinity;

        public Corrections(World world) => this.world = world;

        public void Check(Entity entity, FieldDef field, in Value predicted, in Value received)
        {
            if (world.Clock.Now.At < notUntil || predicted.Same(received)) return;
            Scratch scratch = world.Scratch;
            Value state = States.Quantize(field.Type, predicted, scratch);
            if (state.Same(States.Quantize(field.Type, received, scratch))) return;
            double distance = Blending.Distance(field.Type, States.Dequantize(field.Type, state, scratch), received);
            if (distance > 0 && distance <= Math.Max(ErrorsTolerated * WorstError(field.Type), FloatNoise)) return;

            Span<byte> name = scratch.Text(Encoding.UTF8.GetByteCount(field.Name)).Bytes;
            Encoding.UTF8.GetBytes(field.Name.AsSpan(), name);
            content.Clear().WriteUInt(entity.Id);
            content.WriteUInt((ulong)entity.Tick);
            content.WriteBits((ulong)Floats.ToPattern(distance > 0 ? distance : 1, 32), 32); // 1 if it has no measure
            content.WriteGolomb((ulong)name.Length, 0);
            content.WriteBytes(name);
            notUntil = world.Clock.Now.At + ReportEvery;
        }

        /// <summary>Adds the waiting report to a packet, after its other blocks, if there is room.</summary>
        public void Pack(BitWriter packet)
        {
            const int FramingBits = 64;
            if (content.Length == 0 || packet.Length + content.Length + FramingBits > 8 * PacketLink.MostPacketBytes) return;
            BitWriter record = block.Add();
            record.WriteGolomb(CorrectionType, 0);
            record.WriteGolomb((ulong)content.Length, 6);
            record.Append(content);
            block.MoveTo(packet);
            content.Clear();
        }

        /// <summary>About the most that quantizing moves a value: half a step on each axis.</summary>
        private static double WorstError(TypeDef type)
        {
            if (type.IsDirection) return 150.0 / type.Lanes[0].High; // in degrees
            if (type.Axes > 0) return type.Grid.Spacing / 2 * Math.Sqrt(type.Axes);
            if ((type.Like ?? type.Item) != null) return WorstError(type.Like ?? type.Item);
            double worst = 0;
            foreach (FieldDef member in type.Fields ?? Array.Empty<FieldDef>()) worst = Math.Max(worst, WorstError(member.Type));
            return worst;
        }
    }
}
