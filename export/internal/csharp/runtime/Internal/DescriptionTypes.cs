namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Row = Scratch.Row;

    /// <summary>This part reads the table of types, and values.</summary>
    internal sealed partial class Description
    {
        private const int MostValues = 1 << 21;
        private const int MostTypeDepth = 64;
        private const int MostItems = 1 << 16;
        private const int MostTextBytes = 1 << 20;
        private const int MostFlags = 256;

        /// <summary>Gives a grid's step at the end of a range. An end that is not on the grid moves outward.</summary>
        private static long StepAt(double end, double precision, Func<double, double> outward)
        {
            double steps = end / precision;
            double nearest = Floats.Round(steps);
            Check.That(Math.Abs(steps) <= 1L << 54, "a range has too many steps");
            return (long)(Math.Abs(steps - nearest) <= Math.Abs(steps) * 1e-14 ? nearest : outward(steps));
        }

        private static bool HasLegalOptions(TypeDef type) => type.Kind switch
        {
            Kind.Float or Kind.Vec2 or Kind.Vec3 when type.Bits == 0 => type.Grid.Spacing > 0 && Floats.IsFinite(type.Grid.Spacing),
            Kind.Float or Kind.Vec2 or Kind.Vec3 => type.Bits is 16 or 32 or 64,
            Kind.Angle or Kind.Rotator => type.Bits is >= 1 and <= 32,
            Kind.Normal or Kind.Quat => type.Bits is >= 2 and <= 24,
            Kind.Map => type.Key.Kind is Kind.Bool or Kind.Int or Kind.Enum or Kind.String or Kind.Bytes or Kind.Ref or Kind.Class,
            _ => true,
        };

        private TypeDef ReadPlace(Predicate<Kind> isWanted)
        {
            TypeDef entry = table[input.UInt(table.Count - 1)];
            Check.That(isWanted(entry.Kind), "an entry is not of its kind");
            return entry;
        }

        private TypeDef ReadTypePlace() => ReadPlace(kind => kind <= Kind.Custom);

        private TypeDef ReadStructPlace() => ReadPlace(kind => kind == Kind.StructEntry).CopyAs(Kind.Struct);

        private TypeDef ReadTableEntry()
        {
            var kind = (Kind)input.UInt();
            if (kind == Kind.EnumEntry) return new TypeDef { Kind = kind, Name = input.Text(), Names = input.List(() => input.Name(new Named())) };
            if (kind == Kind.StructEntry) return ReadStruct(input.Name(new TypeDef()), null).CopyAs(kind);
            Check.That(kind <= Kind.Custom, "it needs a newer client");

            TypeDef type = ReadOptions(new TypeDef { Kind = kind, Default = scratch.Int(0) });
            var predictor = (Predict)input.UInt(2);
            int[] codes = input.List(() => Check.AtMost((ulong)(input.Int() + 1), 33) - 1);
            if (kind != Kind.Custom) // a `like` that stands in has its own
            {
                type.Predict = predictor;
                type.Codes = codes;
            }
            Value given = ReadValue(type);
            type.Default = input.Keep(type.Like == null && type.Coder != null ? type.Coder.Initial() : given);
            input.Extras();
            return type;
        }

        /// <summary>Reads the options of a type, and gives it the default that a description may leave out.</summary>
        private TypeDef ReadOptions(TypeDef type)
        {
            switch (type.Kind)
            {
                case Kind.Bool:
                    break;
                case Kind.Int:
                    int range = input.UInt(2);
                    type.Unsigned = range == 2;
                    if (range > 0) type.Ranges = new[] { (input.Int(), input.Int()) };
                    break;
                case Kind.Enum:
                case Kind.Flags:
                    type.Names = ReadPlace(kind => kind == Kind.EnumEntry).Names;
                    Check.That(type.Names.Length > 0 && (type.Kind == Kind.Enum || type.Names.Length <= MostFlags), "an enum has too few or too many values");
                    if (type.Kind == Kind.Flags) type.Default = scratch.Zeros((type.Names.Length + 63) / 64);
                    break;
                case Kind.String:
                case Kind.Bytes:
                    type.Max = input.UInt(MostTextBytes);
                    break;
                case Kind.Array:
                case Kind.Map:
                    type.Key = type.Kind == Kind.Map ? ReadTypePlace() : null;
                    type.Item = ReadTypePlace();
                    type.Max = input.UInt(MostItems);
                    type.Fixed = type.Kind == Kind.Array && input.Bool();
                    Contain(type, new[] { type.Item });
                    type.Default = Pack(type.Fixed ? type.Max : 0, _ => type.Item.Default);
                    break;
                case Kind.Struct:
                    return ReadStructPlace();
                case Kind.OneOf:
                    type.Options = input.List(ReadStructPlace);
                    Contain(type, type.Options);
                    type.Default = scratch.Option(0, default);
                    break;
                case Kind.Ref:
                case Kind.Class:
                    ClassDef baseClass = ClassNumbered(input.UInt());
                    type.Refers = type.Kind == Kind.Ref;
                    type.Names = schema.Classes;
                    if (type.Refers) break;
                    input.Spend(schema.Classes.Length);
                    type.AllowedClasses = schema.Classes.Where(other => other.Is(baseClass)).Select(other => other.Index + 1).Prepend(0).ToArray();
                    break;
                case Kind.Custom:
                    return ReadCustomOptions(type);
                default:
                    ReadFloatOptions(type);
                    break;
            }
            return type;
        }

        private void ReadFloatOptions(TypeDef type)
        {
            type.Bits = input.UInt(64);
            type.Default = scratch.Zeros(type.Axes);
            if (type.IsDegrees) type.Grid = new Grid(360.0 / (1L << type.Bits));
            if (type.Kind > Kind.Vec3 || type.Bits > 0) return;
            double precision = input.Float();
            type.Grid = new Grid(precision);
            type.Ranges = input.List(() => (StepAt(input.Float(), precision, Math.Floor), StepAt(input.Float(), precision, Math.Ceiling)));
            Check.That(type.Ranges.Length <= 1 || type.Ranges.Length == type.Axes, "a vector has the wrong number of ranges");
        }

        private TypeDef ReadCustomOptions(TypeDef type)
        {
            string name = input.Text();
            int version = input.UInt();
            string config = input.Text();
            bool standsIn = input.Bool();
            type.Like = input.Bool() ? ReadTypePlace() : null;
            type.Custom = new CustomDef(name, version, config, type.Like?.Kind ?? Kind.Custom);
            type.Coder = choose(type.Custom, ref standsIn);
            if (standsIn)
            {
                Check.That(type.Like != null, "a custom type has no `like`");
                return type.Like.CopyAs(type.Like.Kind);
            }
            Contain(type, type.Like == null ? Array.Empty<TypeDef>() : new[] { type.Like });
            type.Schema = schema;
            type.Opaque = true;
            type.Default = type.Like?.Default ?? type.Default;
            return type;
        }

        /// <summary>Gives a container what it has from the types inside it.</summary>
        private void Contain(TypeDef type, IEnumerable<TypeDef> inner)
        {
            foreach (TypeDef part in inner)
            {
                type.Size += part.Size * (type.Fixed ? Math.Max(type.Max, 1) : 1);
                type.Depth = Math.Max(type.Depth, part.Depth + 1);
                type.Refers |= part.Refers;
                type.Opaque |= part.Opaque;
            }
            Check.That(type.Size <= MostValues && type.Depth <= MostTypeDepth, "a type is too large");
            input.Spend(type.Size);
        }

        /// <summary>Checks the type of a field, and works out what coding it needs. The types of expressions lack such options.</summary>
        private void PrepareToCode(TypeDef type)
        {
            if (type == null || type.DefaultState.Exists) return;
            PrepareToCode(type.Key);
            PrepareToCode(type.Item);
            PrepareToCode(type.Like);
            bool rangesAscend = Array.TrueForAll(type.Ranges, range => Integers.Compare(range.Low, range.High, type.Unsigned) <= 0);
            Check.That(rangesAscend && HasLegalOptions(type), "a type's options are out of range");
            Check.That(type.Axes == 0 || Vectors.IsFinite(type.Default), "a default is not finite");
            using (scratch.Open())
            {
                type.Lanes = Numbers.LanesOf(type);
                type.DefaultState = input.Keep(States.Quantize(type, type.Default, scratch));
                type.Resting = input.Keep(States.Dequantize(type, type.DefaultState, scratch));
            }
        }

        private Value Pack(int count, Func<int, Value> item)
        {
            Row items = scratch.NewRow(count);
            for (int i = 0; i < count; i++) items[i] = item(i);
            return items.Pack();
        }

        private Value ReadValue(TypeDef type) => input.Bool() ? ReadContent(type) : type.Default;

        private Value ReadContent(TypeDef type)
        {
            switch (type.Kind)
            {
                case Kind.Bool:
                    return scratch.Bool(input.Bool());
                case Kind.Int:
                    return scratch.Int(input.Int());
                case Kind.Enum:
                    return scratch.Int(input.UInt(type.Names.Length - 1));
                case Kind.Class:
                    return scratch.Int(input.UInt(type.Names.Length));
                case Kind.Flags:
                    Value flags = scratch.Zeros(type.Default.Length);
                    foreach (int place in Enumerable.Range(0, type.Names.Length).Where(_ => input.Bool())) flags.SetFlag(place);
                    return flags;
                case Kind.String:
                case Kind.Bytes:
                    return scratch.Text(input.Bytes());
                case Kind.Array:
                    return Pack(input.Count(), _ => ReadValue(type.Item));
                case Kind.Map:
                    Value pairs = Pack(input.Count(), _ => scratch.Pair(ReadValue(type.Key), ReadValue(type.Item)));
                    return Maps.Sorted(type.Key, scratch.Unpack(pairs), scratch).Pack();
                case Kind.Struct:
                    return Pack(type.Fields.Length, i => ReadValue(type.Fields[i].Type));
                case Kind.OneOf:
                    int tag = input.UInt(type.Options.Length);
                    return scratch.Option(tag, tag == 0 ? default : ReadContent(type.Options[tag - 1]));
                case Kind.Ref:
                case Kind.Custom:
                    return type.Like == null ? scratch.Int(0) : ReadContent(type.Like);
                default:
                    Value vector = scratch.New(type.Axes);
                    for (int i = 0; i < vector.Length; i++) vector.SetAxis(i, input.Float());
                    return vector;
            }
        }
    }
}
