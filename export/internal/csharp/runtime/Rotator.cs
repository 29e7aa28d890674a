namespace Repwright
{
    using System;

    /// <summary>A design's <c>rotator</c>: three angles, in degrees.</summary>
    public readonly struct Rotator : IEquatable<Rotator>
    {
        /// <summary>Makes one from its parts.</summary>
        public Rotator(double pitch, double yaw, double roll) => (Pitch, Yaw, Roll) = (pitch, yaw, roll);

        /// <summary>Raises +x towards +z.</summary>
        public double Pitch { get; }

        /// <summary>Turns +x towards +y.</summary>
        public double Yaw { get; }

        /// <summary>Turns +y towards +z.</summary>
        public double Roll { get; }

        /// <summary>Compares exactly.</summary>
        public static bool operator ==(Rotator a, Rotator b) => a.Equals(b);

        /// <summary>Compares exactly.</summary>
        public static bool operator !=(Rotator a, Rotator b) => !a.Equals(b);

        /// <summary>Gives the rotation that rolls, then pitches, and then yaws.</summary>
        public Quat ToQuat()
        {
            (double sinRoll, double cosRoll) = HalfAngle(Roll);
            (double sinPitch, double cosPitch) = HalfAngle(-Pitch);
            (double sinYaw, double cosYaw) = HalfAngle(Yaw);
            return new Quat(
                (sinRoll * cosPitch * cosYaw) - (cosRoll * sinPitch * sinYaw),
                (cosRoll * sinPitch * cosYaw) + (sinRoll * cosPitch * sinYaw),
                (cosRoll * cosPitch * sinYaw) - (sinRoll * sinPitch * cosYaw),
                (cosRoll * cosPitch * cosYaw) + (sinRoll * sinPitch * sinYaw));

            static (double, double) HalfAngle(double degrees) => (Math.Sin(degrees * Math.PI / 360), Math.Cos(degrees * Math.PI / 360));
        }

        /// <inheritdoc/>
        public bool Equals(Rotator other) => Pitch == other.Pitch && Yaw == other.Yaw && Roll == other.Roll;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Rotator other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (Pitch + 0, Yaw + 0, Roll + 0).GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({Pitch}, {Yaw}, {Roll})");
    }
}
