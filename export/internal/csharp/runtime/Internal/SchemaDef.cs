namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>The kinds of type, as a description numbers them.</summary>
    internal enum Kind
    {
        Bool, Int, Float, Vec2, Vec3, Angle, Rotator, Normal, Quat, Enum, Flags, String, Bytes, Array, Map, Struct, OneOf, Ref, Class, Custom,

        // These two are entries of a description's table, and not types.
        EnumEntry = 32,
        StructEntry = 33,
    }

    internal enum Predict { Delta, Linear, None }

    internal class Named
    {
        public string Name = "";
        public string[] FormerNames = Array.Empty<string>();
    }

    /// <summary>A type has only the options of its kind. A struct's has the struct's name.</summary>
    internal sealed class TypeDef : Named
    {
        public Kind Kind;
        public Value Default;

        /// <summary>The default as a state, and that state as a plain value.</summary>
        public Value DefaultState, Resting;
        public Predict Predict;

        /// <summary>An order for all lanes, or one for each. -1 is auto.</summary>
        public int[] Codes = Array.Empty<int>();

        /// <summary>How many values it holds, with structs and fixed arrays spelled out; and how deep they lie.</summary>
        public long Size = 1, Depth = 1;

        /// <summary>Whether a reference can be inside it. A map's key does not count, since it stays an id.</summary>
        public bool Refers;

        /// <summary>Whether a custom serializer's state can be inside it.</summary>
        public bool Opaque;

        /// <summary>Of an int; or of each axis of a float on a grid, or one for all, in steps. It may be empty.</summary>
        public (long Low, long High)[] Ranges = Array.Empty<(long, long)>();

        /// <summary>Null unless its state is a few integers.</summary>
        public Lane[] Lanes;
        public bool Unsigned;
        public int Bits;
        public Grid Grid;

        /// <summary>The values of an enum or of flags, or all the classes.</summary>
        public Named[] Names;

        /// <summary>The plain values of the classes that it can hold, null first.</summary>
        public int[] AllowedClasses;
        public int Max;
        public bool Fixed;
        public TypeDef Key, Item;
        public FieldDef[] Fields;

        /// <summary>The places of the fields that are sent; and of those with `derive` or `else`, each after those that it reads.</summary>
        public int[] Sent, Computed;
        public TypeDef[] Options;

        public CustomDef Custom;
        public TypeDef Like;

        /// <summary>The game's serializer for a custom type. Without it, the value is skipped.</summary>
        public CustomCoder Coder;

        /// <summary>The schema that a custom type is in.</summary>
        public SchemaDef Schema;

        /// <summary>How many floats a value is: 0 unless it is a float, a vector or a rotation.</summary>
        public int Axes => Kind switch
        {
            Kind.Float or Kind.Angle => 1,
            Kind.Vec2 => 2,
            Kind.Vec3 or Kind.Rotator or Kind.Normal => 3,
            Kind.Quat => 4,
            _ => 0,
        };

        public bool IsIeee => Kind <= Kind.Vec3 && Bits > 0;

        public bool IsDegrees => Kind == Kind.Angle || Kind == Kind.Rotator;

        public bool IsDirection => Kind == Kind.Normal || Kind == Kind.Quat;

        public bool IsText => Kind == Kind.String || Kind == Kind.Bytes;

        public TypeDef CopyAs(Kind kind)
        {
            var copy = (TypeDef)MemberwiseClone();
            copy.Kind = kind;
            copy.DefaultState = default;
            return copy;
        }
    }

    /// <summary>Which serializer a custom type names.</summary>
    internal sealed class CustomDef
    {
        public readonly string Name, Config;
        public readonly int Version;

        /// <summary>That of the `like` type, or Custom if there is none.</summary>
        public readonly Kind LikeKind;

        public CustomDef(string name, int version, string config, Kind likeKind)
        {
            Name = name;
            Version = version;
            Config = config;
            LikeKind = likeKind;
        }

        public bool SameSerializer(CustomDef other) => other != null && Name == other.Name && Version == other.Version && Config == other.Config;
    }

    /// <summary>A class's field, a struct's member or a call's argument.</summary>
    internal sealed class FieldDef : Named
    {
        public TypeDef Type;

        /// <summary>Whether it has `replicate: false`; and whether it has neither that nor `derive`.</summary>
        public bool Local, Sent;

        /// <summary>Whether the reader works `if` out, and no bit says it.</summary>
        public bool FreeIf;
        public Formula If, Else, Derive, Simulate;
        public bool Notify;

        /// <summary>Whether it has `accuracy`.</summary>
        public bool Estimated;

        /// <summary>The size of a jump that is not smoothed, which may be infinite. It is 0 for a field without `smooth`.</summary>
        public double Snap;

        public bool Smooth => Snap > 0;

        /// <summary>Its value until one is received or computed.</summary>
        public Value Resting => Sent ? Type.Resting : Type.Default;
    }

    internal sealed class CallDef : Named
    {
        public bool ToServer, Reliable;

        /// <summary>For an input, the place of the field that confirms it; otherwise -1.</summary>
        public int InputField = -1;

        /// <summary>A struct.</summary>
        public TypeDef Arguments;
    }

    /// <summary>A class, with all that it inherits.</summary>
    internal sealed class ClassDef : Named
    {
        public int Index;
        public ClassDef Parent;

        /// <summary>A struct of its fields.</summary>
        public TypeDef Body;
        public CallDef[] Calls;

        /// <summary>The place of the field that confirms its input call, or -1 if it has none.</summary>
        public int InputField = -1;

        /// <summary>Whether it has `baseline: sent`.</summary>
        public bool Chained;

        /// <summary>Whether it is that class or extends it. Every class is a null one.</summary>
        public bool Is(ClassDef other) => other == null || this == other || (Parent != null && Parent.Is(other));
    }

    internal sealed class SchemaDef
    {
        public readonly Dictionary<string, FittedEntry> Fitted = new Dictionary<string, FittedEntry>(StringComparer.Ordinal);
        public int TickRate;
        public uint Version;
        public ClassDef[] Classes;

        /// <summary>Whether a custom value's bits follow their length. The server's version decides that.</summary>
        public bool CustomLengths;
    }
}
