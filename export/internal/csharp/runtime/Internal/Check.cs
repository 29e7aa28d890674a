namespace Repwright.Internal
{
    using System.IO;

    /// <summary>Gives up on input that breaks a rule.</summary>
    internal static class Check
    {
        public static void That(bool holds, string otherwise)
        {
            if (!holds) Fail(otherwise);
        }

        public static int AtMost(ulong number, int most)
        {
            That(most >= 0 && number <= (ulong)most, "a number is out of range");
            return (int)number;
        }

        /// <summary>It is a method of its own so that its callers can be inlined.</summary>
        private static void Fail(string cause) => throw new InvalidDataException(cause);
    }
}
