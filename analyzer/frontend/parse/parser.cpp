// Runs libclang-cpp's parser, and wraps its tree for libclang, which is a build of the same
// classes.
#include "frontend/parse/parser.h"

#include "frontend/parse/builtin_cache.h"
#include "frontend/parse/callees.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/ASTUnit.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/SemaConsumer.h>

#if LLVM_VERSION_MAJOR >= 22
#include <clang/Driver/CreateInvocationFromArgs.h>
#endif

namespace
{

// The layout of libclang's CXTranslationUnitImpl, whose header is not installed. libclang deletes
// it, with what it points to.
struct LibclangTree {
    void *index;
    clang::ASTUnit *unit;
    std::vector<void *> *string_pool;
    void *diagnostics, *overridden_cursors, *comment_converter;
    unsigned parsing_options;
    std::vector<std::string> arguments;
};

class PreprocessorListener : public clang::PPCallbacks
{
  public:
    PreprocessorListener(const clang::SourceManager &manager, BuiltinCache &cache, Skipper *chooser)
        : sources(manager), builtins(cache), skipper(chooser)
    {
    }

    void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                          clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID previous,
                          clang::SourceLocation /*location*/) override
    {
        if (!skipper)
            return;
        if (reason == LexedFileChangeReason::ExitFile) {
            if (previous.isValid())
                skipper_leave_file(skipper);
            return;
        }
        pass_include(sources.getIncludeLoc(file));
        const llvm::MemoryBufferRef buffer = sources.getBufferOrFake(file);
        skipper_enter_file(skipper, buffer.getBufferIdentifier().str().c_str(),
                           buffer.getBufferStart(), buffer.getBufferSize());
    }

    void FileSkipped(const clang::FileEntryRef & /*file*/, const clang::Token &name,
                     clang::SrcMgr::CharacteristicKind /*kind*/) override
    {
        pass_include(name.getLocation());
    }

    void MacroDefined(const clang::Token &name, const clang::MacroDirective * /*macro*/) override
    {
        note_macro(name);
    }

    void MacroUndefined(const clang::Token &name, const clang::MacroDefinition & /*macro*/,
                        const clang::MacroDirective * /*directive*/) override
    {
        note_macro(name);
    }

  private:
    void pass_include(clang::SourceLocation location)
    {
        if (skipper && location.isValid())
            skipper_pass_include(skipper, sources.getDecomposedExpansionLoc(location).second);
    }

    // The macros of extensions and features decide which overloads there are.
    void note_macro(const clang::Token &token)
    {
        const llvm::StringRef name = token.getIdentifierInfo()->getName();
        if (name.starts_with("cl") || name.starts_with("__opencl"))
            builtins.forget();
    }

    const clang::SourceManager &sources;
    BuiltinCache &builtins;
    Skipper *skipper;
};

class ParserListener : public clang::SemaConsumer
{
  public:
    ParserListener(BuiltinCache *cache, Skipper *chooser) : builtins(cache), skipper(chooser)
    {
    }

    void InitializeSema(clang::Sema &sema) override
    {
        sema.addExternalSource(builtins.get());
    }

    bool shouldSkipFunctionBody(clang::Decl *function) override
    {
        builtins->take_over(true);
        return skipper && skipper_begin_body(skipper, name_of(function), is_kernel(function));
    }

    bool HandleTopLevelDecl(clang::DeclGroupRef group) override
    {
        builtins->take_over(false);
        if (!skipper)
            return true;
        for (const clang::Decl *declaration : group) {
            if (hides_callee(declaration))
                skipper_note_alias(skipper);
            const auto *function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
            if (function && !function->doesThisDeclarationHaveABody())
                continue;
            if (function && may_be_split(function))
                skipper_note_split_body(skipper);
            for_each_callee(declaration, [this](const clang::FunctionDecl *callee) {
                if (!callee->isImplicit())
                    skipper_note_callee(skipper, name_of(callee));
            });
        }
        skipper_end_declaration(skipper);
        return true;
    }

  private:
    static const char *name_of(const clang::Decl *function)
    {
        const clang::IdentifierInfo *name = llvm::cast<clang::NamedDecl>(function)->getIdentifier();
        return name ? name->getNameStart() : "";
    }

    static bool may_be_split(const clang::FunctionDecl *function)
    {
        const clang::SourceManager &sources = function->getASTContext().getSourceManager();
        const auto [file, begin] = sources.getDecomposedExpansionLoc(function->getLocation());
        const auto [last_file, end] = sources.getDecomposedExpansionLoc(function->getEndLoc());
        return file != last_file ||
               sources.getBufferData(file).slice(begin, end).contains("include");
    }

    llvm::IntrusiveRefCntPtr<BuiltinCache> builtins;
    Skipper *skipper;
};

class ParseAction : public clang::ASTFrontendAction
{
  public:
    ParseAction(Skipper *chooser, bool drops) : skipper(chooser), drops_rare_overloads(drops)
    {
    }

  protected:
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                          llvm::StringRef /*file*/) override
    {
        auto *builtins = new BuiltinCache(compiler.getLangOpts(), drops_rare_overloads);
        compiler.getPreprocessor().addPPCallbacks(std::make_unique<PreprocessorListener>(
            compiler.getSourceManager(), *builtins, skipper));
        return std::make_unique<ParserListener>(builtins, skipper);
    }

  private:
    Skipper *skipper;
    bool drops_rare_overloads;
};

// Null if the driver has anything to say.
std::shared_ptr<clang::CompilerInvocation> run_driver(const std::vector<const char *> &command)
{
    clang::DiagnosticConsumer counter;
    clang::CreateInvocationOptions options;
#if LLVM_VERSION_MAJOR >= 21
    clang::DiagnosticOptions defaults;
#else
    auto *defaults = new clang::DiagnosticOptions;
#endif
    options.Diags =
        new clang::DiagnosticsEngine(new clang::DiagnosticIDs, defaults, &counter, false);
    std::shared_ptr<clang::CompilerInvocation> invocation =
        clang::createInvocation(command, std::move(options));
    if (counter.getNumErrors() + counter.getNumWarnings() > 0)
        invocation.reset();
    return invocation;
}

clang::ASTUnit *run_parser(std::shared_ptr<clang::CompilerInvocation> invocation,
                           ParseAction &action)
{
#if LLVM_VERSION_MAJOR >= 21
    const auto defaults = std::make_shared<clang::DiagnosticOptions>();
    auto *engine = new clang::DiagnosticsEngine(new clang::DiagnosticIDs, *defaults);
#else
    auto *engine =
        new clang::DiagnosticsEngine(new clang::DiagnosticIDs, new clang::DiagnosticOptions);
#endif
    engine->setFatalsAsError(true);
    return clang::ASTUnit::LoadFromCompilerInvocationAction(
        std::move(invocation), std::make_shared<clang::PCHContainerOperations>(),
#if LLVM_VERSION_MAJOR >= 21
        defaults,
#endif
        engine, &action, nullptr, /*Persistent=*/true, {}, false, clang::CaptureDiagsKind::All, 0,
        false,
        /*UserFilesAreVolatile=*/true);
}

// The driver takes as long as a short file does, and most files have the options of the last.
std::shared_ptr<clang::CompilerInvocation> make_invocation(const char *path,
                                                           llvm::ArrayRef<const char *> arguments)
{
    static thread_local std::vector<std::string> last_arguments;
    static thread_local std::shared_ptr<clang::CompilerInvocation> last;
    if (!last || !llvm::equal(arguments, last_arguments)) {
        std::vector<const char *> command = {"clang"};
        llvm::append_range(command, arguments);
        command.insert(command.end(), {path, "-Xclang", "-detailed-preprocessing-record",
                                       "-fallow-editor-placeholders"});
        last = run_driver(command);
        last_arguments.assign(arguments.begin(), arguments.end());
    }
    if (!last)
        return nullptr;
    auto invocation = std::make_shared<clang::CompilerInvocation>(*last);
    clang::FrontendInputFile &input = invocation->getFrontendOpts().Inputs.front();
    input = {path, input.getKind()};
    return invocation;
}

bool lacks_an_overload(clang::ASTUnit &unit)
{
    return std::any_of(unit.stored_diag_begin(), unit.stored_diag_end(),
                       [](const clang::StoredDiagnostic &diagnostic) {
                           return diagnostic.getID() ==
                                      clang::diag::err_ovl_no_viable_function_in_call ||
                                  diagnostic.getID() == clang::diag::err_ovl_ambiguous_call;
                       });
}

} // namespace

CXTranslationUnit parse_opencl_c(const char *path, const char *const *arguments,
                                 size_t argument_count, const CXUnsavedFile *drafts,
                                 size_t draft_count, Skipper *skipper)
{
    std::shared_ptr<clang::CompilerInvocation> invocation =
        make_invocation(path, {arguments, argument_count});
    if (!invocation || invocation->getLangOpts().CPlusPlus ||
        !invocation->getLangOpts().DeclareOpenCLBuiltins)
        return nullptr;
    invocation->getFrontendOpts().SkipFunctionBodies = true; // so that the listener is asked
    for (const CXUnsavedFile &draft : llvm::ArrayRef(drafts, draft_count))
        invocation->getPreprocessorOpts().addRemappedFile(
            draft.Filename,
            llvm::MemoryBuffer::getMemBufferCopy({draft.Contents, draft.Length}, draft.Filename)
                .release());

    // A run on one file would lose more by a second parse than it could gain.
    static thread_local bool has_parsed, needs_all_overloads;
    const bool drops_overloads = std::exchange(has_parsed, true) && !needs_all_overloads;
    ParseAction action(skipper, drops_overloads);
    std::unique_ptr<clang::ASTUnit> unit(run_parser(std::move(invocation), action));
    needs_all_overloads |= unit && lacks_an_overload(*unit);
    if (!unit || (drops_overloads && needs_all_overloads))
        return nullptr;
    auto *tree = new LibclangTree{};
    tree->unit = unit.release();
    tree->string_pool = new std::vector<void *>;
    return reinterpret_cast<CXTranslationUnit>(tree);
}
