namespace Repwright.Internal
{
    using System;
    using System.Linq;

    /// <summary>Checks the types in a description's expressions, so that running one cannot fail.</summary>
    internal readonly struct TreeCheck
    {
        public static readonly TypeDef Bool = new TypeDef { Kind = Kind.Bool };
        private static readonly TypeDef Int = new TypeDef { Kind = Kind.Int };
        private static readonly TypeDef Float = new TypeDef { Kind = Kind.Float };
        private static readonly TypeDef Text = new TypeDef { Kind = Kind.String };

        private readonly DescriptionInput input;

        public TreeCheck(DescriptionInput input) => this.input = input;

        /// <summary>Whether plain values of two types have the same form.</summary>
        public bool Alike(TypeDef a, TypeDef b)
        {
            input.Spend(1);
            if (a == null || b == null || a == b) return a == b;
            if (a.Like != null || b.Like != null) return Alike(a.Like ?? a, b.Like ?? b);
            if (a.Axes > 0) return a.Axes == b.Axes;
            if (a.IsText) return b.IsText;
            return a.Kind == b.Kind && a.Kind switch
            {
                Kind.Enum or Kind.Flags => a.Names.Length == b.Names.Length,
                Kind.Array or Kind.Map => Alike(a.Key, b.Key) && Alike(a.Item, b.Item),
                Kind.Struct => a.Fields == b.Fields || AllAlike(TypesOf(a.Fields), TypesOf(b.Fields)),
                Kind.OneOf => AllAlike(a.Options, b.Options),
                _ => true,
            };
        }

        public bool IsWellTyped(Formula node, FieldDef[] fields)
        {
            TypeDef own = node.Type;
            TypeDef first = node.Operands.FirstOrDefault()?.Type ?? Bool;
            TypeDef last = node.Operands.LastOrDefault()?.Type ?? Bool;
            int place = node.Place;
            bool isNumber = own.Kind == Kind.Int || own.Axes == 1;
            bool adds = isNumber || own.Axes > 1;
            return own.Like == null && node.Operation switch
            {
                Operation.Constant => Gives(node, own),
                Operation.Field => place < fields.Length && Gives(node, fields[place].Type),
                Operation.Self => own.Kind == Kind.Ref && Gives(node, own),
                Operation.Dt => Gives(node, Float),
                Operation.Member => place < first.Fields?.Length && Gives(node, first.Fields[place].Type, first),
                Operation.Axis => place < first.Axes && Gives(node, Float, first),
                Operation.Item => Gives(node, first.Item, first, first.Key ?? Int),
                Operation.Option => place < first.Options?.Length && Gives(node, first.Options[place], first),
                Operation.Holds => first.Kind == Kind.OneOf && Gives(node, Bool, first),
                Operation.Vector => own.Axes > 1 && Gives(node, own, Enumerable.Repeat(Float, own.Axes).ToArray()),
                Operation.List when own.Kind == Kind.Struct => Gives(node, own, TypesOf(own.Fields)),
                Operation.List => own.Kind is Kind.Array or Kind.Flags && Gives(node, own, Array.ConvertAll(node.Operands, _ => MemberOf(own))),
                Operation.Wrap => place < own.Options?.Length && Gives(node, own, own.Options[place]),
                Operation.Not => Gives(node, Bool, Bool),
                Operation.And or Operation.Or => Gives(node, Bool, Bool, Bool),
                Operation.Choose => Gives(node, own, Bool, own, own),
                <= Operation.GreaterOrEqual => Gives(node, Bool, first, first),
                Operation.In => Gives(node, Bool, MemberOf(last), last),
                <= Operation.EndsWith => Gives(node, Bool, Text, Text),
                Operation.Negate or Operation.Abs => adds && Gives(node, own, own),
                Operation.Add => (adds || own.IsText) && Gives(node, own, own, own),
                <= Operation.Remainder => adds && (Gives(node, own, own, own) || (own.Axes > 1 && Gives(node, own, own, Float))),
                Operation.Power or Operation.Atan2 => Gives(node, Float, Float, Float),
                Operation.ToFloat => Gives(node, Float, Int),
                Operation.ToInt => Gives(node, Int, Float),
                Operation.ToText => Gives(node, Text, Int),
                Operation.Count => (first.IsText || MemberOf(first) != null) && Gives(node, Int, first),
                Operation.Length => first.Axes > 1 && Gives(node, Float, first),
                Operation.Dot => first.Axes > 1 && Gives(node, Float, first, first),
                Operation.Cross => own.Axes == 3 && Gives(node, own, own, own),
                Operation.Normalize => own.Axes > 1 && Gives(node, own, own),
                Operation.Min or Operation.Max => isNumber && Gives(node, own, own, own),
                Operation.Clamp => isNumber && Gives(node, own, own, own, own),
                _ => Gives(node, Float, Float),
            };
        }

        private static TypeDef[] TypesOf(FieldDef[] fields) => Array.ConvertAll(fields, field => field.Type);

        /// <summary>What `in` looks for in a collection. It is null for any other type.</summary>
        private static TypeDef MemberOf(TypeDef type) => type.Kind == Kind.Flags ? type.CopyAs(Kind.Enum) : type.Key ?? type.Item;

        private bool Gives(Formula node, TypeDef result, params TypeDef[] operands)
        {
            return Alike(node.Type, result) && AllAlike(Array.ConvertAll(node.Operands, operand => operand.Type), operands);
        }

        private bool AllAlike(TypeDef[] a, TypeDef[] b)
        {
            input.Spend(a.Length + b.Length);
            bool alike = a.Length == b.Length;
            for (int i = 0; alike && i < a.Length; i++) alike = Alike(a[i], b[i]);
            return alike;
        }
    }
}
